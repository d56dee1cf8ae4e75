// A gavel and a soft chime, made in the browser. Sound is off until switched on, and the browser remembers.
const SETTING = "modernart-sound";
const SILENCE = 0.0001;

/** A sine that dies away: its frequency in Hz, volume, start and length in seconds. */
type Tone = [hertz: number, volume: number, start: number, length: number];

const SOUNDS = {
  // Wood on wood: a low thump under short overtones that are not harmonics.
  gavel: [
    [150, 0.4, 0, 0.14],
    [410, 0.3, 0, 0.09],
    [930, 0.16, 0, 0.05],
    [1870, 0.08, 0, 0.03],
    [3100, 0.04, 0, 0.015],
  ],
  turn: [
    [587, 0.07, 0.2, 0.45],
    [784, 0.07, 0.32, 0.7],
  ],
} satisfies Record<string, Tone[]>;

let on: boolean | undefined;
let audio: AudioContext | undefined;

export function soundIsOn(): boolean {
  try {
    on ??= localStorage.getItem(SETTING) === "on";
  } catch {
    on = false; // a sandboxed frame has no storage
  }
  return on;
}

export function switchSound(wanted: boolean): void {
  on = wanted;
  playSound("gavel");
  try {
    localStorage.setItem(SETTING, wanted ? "on" : "off");
  } catch {
    // It holds for this page only.
  }
}

export function playSound(name: keyof typeof SOUNDS): void {
  // Before the page has been touched a browser would keep every sound back, and then play them all at once.
  if (!soundIsOn() || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  void audio.resume();
  for (const [frequency, volume, start, length] of SOUNDS[name]) {
    const at = audio.currentTime + start;
    const [tone, loudness] = [new OscillatorNode(audio, { frequency }), new GainNode(audio, { gain: 0 })];
    loudness.gain.setValueAtTime(SILENCE, at);
    loudness.gain.exponentialRampToValueAtTime(volume, at + length / 40);
    loudness.gain.exponentialRampToValueAtTime(SILENCE, at + length);
    tone.connect(loudness).connect(audio.destination);
    tone.start(at);
    tone.stop(at + length);
  }
}
