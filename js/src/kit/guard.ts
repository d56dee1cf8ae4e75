// Drops a press that was meant for another control than the one that it meets. There are two kinds.
//
// A repeat: the same key or spot again, just after a press or its answer, as in a double click.
// A late press: the table has moved on by itself, and the control has only just taken another's place or meaning.
//
// Any other key, another spot, or a pointer that has been away is taken at once.

/** Longer than any system's double click, and long enough to read a changed amount. */
const GAP_MS = 700;
/** Nobody sees a change and answers it sooner. */
const REFLEX_MS = 250;
const SAME_SPOT_PX = 28;

const CONTROL = "button, label, input, select";
const MAY_REPEAT = "[data-repeats], input:not([type=checkbox]), select";

interface Point {
  x: number;
  y: number;
}

interface Press {
  /** When the key or the finger went down. */
  at: number;
  key?: string;
  point?: Point;
  held?: boolean;
  /** When the mouse came to this spot. Keys and fingers cannot tell. */
  aimed?: number;
}

interface Change {
  at: number;
  meaning: string;
  /** Whether there was something to press before, at which a player may have been aiming. */
  replaces: boolean;
}

function near(one: Point | undefined, other: Point | undefined): boolean {
  return one != null && other != null && Math.hypot(one.x - other.x, one.y - other.y) < SAME_SPOT_PX;
}

function meaningOf(control: Element): string {
  return control.ariaLabel ?? control.textContent;
}

export class Guard {
  private press: Press | undefined;
  private last: { press: Press; control: Element; ended: number; intent: string | null } | undefined;
  private mouse: (Point & { since: number }) | undefined;
  private readonly changes = new WeakMap<Element, Change>();

  /** `nextIntent` gives the id that an intent would get now. */
  constructor(
    private readonly root: ShadowRoot,
    private readonly nextIntent: () => string,
    signal: AbortSignal,
  ) {
    const on = <Name extends keyof HTMLElementEventMap>(
      name: Name,
      listener: (event: HTMLElementEventMap[Name]) => void,
    ): void => root.addEventListener(name, listener as EventListener, { capture: true, signal });
    on("keydown", (event) => this.keyDown(event));
    on("keyup", () => {
      // The space bar clicks after this. A later click with no press before it is a screen reader's.
      const { press } = this;
      setTimeout(() => {
        if (press?.key != null && press === this.press) this.press = undefined;
      });
    });
    on("pointerdown", (event) => this.pointerDown(event));
    on("pointercancel", () => (this.press = undefined));
    on("click", (event) => this.click(event));
    // A list opens, and a field takes the focus, before the click.
    on("mousedown", (event) => this.press && this.isRepeat(this.press) && event.preventDefault());
    for (const name of ["pointermove", "pointerleave"])
      root.host.addEventListener(name, (event) => this.pointerAt(event as PointerEvent), { signal });
  }

  /** Draws a snapshot that answers the intent `followed`, and notes what it changes behind the player's back. */
  draw(followed: string | null | undefined, paint: () => void): void {
    if (followed != null && followed === this.last?.intent) {
      paint();
      // A slow kernel invites a second press, so the gap runs from its answer.
      this.last = { ...this.last, ended: Math.max(this.last.ended, performance.now()), intent: null };
      return;
    }
    const before = this.buttons();
    paint();
    const after = this.buttons();
    const displaced = [...before].some(([button, { on }]) => on && !after.has(button));
    for (const [button, { meaning }] of after) {
      const old = before.get(button);
      if (old ? old.meaning !== meaning : displaced)
        this.changes.set(button, { at: performance.now(), meaning, replaces: old?.on ?? true });
    }
  }

  private buttons(): Map<Element, { meaning: string; on: boolean }> {
    const buttons = [...this.root.querySelectorAll("button[data-name]:not([inert] *)")];
    return new Map(buttons.map((it) => [it, { meaning: meaningOf(it), on: it.ariaDisabled !== "true" }]));
  }

  private keyDown({ key, repeat, timeStamp }: KeyboardEvent): void {
    const pressed = key.toLowerCase();
    const at = repeat && this.press?.key === pressed ? this.press.at : timeStamp;
    this.press = { at, key: pressed, held: repeat };
    if (pressed !== this.last?.press.key) this.last = undefined;
  }

  private pointerAt({ clientX: x, clientY: y, pointerType, timeStamp }: PointerEvent): void {
    if (pointerType !== "mouse") return;
    if (!near(this.mouse, { x, y })) this.mouse = { x, y, since: timeStamp };
    if (this.last?.press.point && !near(this.last.press.point, { x, y })) this.last = undefined;
  }

  private pointerDown({ clientX: x, clientY: y, pointerType, timeStamp }: PointerEvent): void {
    this.press = {
      at: timeStamp,
      point: { x, y },
      aimed: pointerType === "mouse" ? this.mouse?.since : undefined,
    };
  }

  private click(event: MouseEvent): void {
    const { press } = this;
    const control = (event.target as Element).closest(CONTROL);
    this.press = undefined;
    if (!press || !control) return;
    const late = this.isLate(press, control);
    if (!late && !this.isRepeat(press)) {
      this.last = { press, control, ended: event.timeStamp, intent: this.nextIntent() };
      return;
    }
    event.preventDefault();
    event.stopPropagation();
    if (!press.held) control.animate({ opacity: [0.4, 1] }, REFLEX_MS);
    control.dispatchEvent(new CustomEvent("missed", { bubbles: true, composed: true, detail: { late } }));
  }

  private isRepeat(press: Press): boolean {
    const { last } = this;
    if (!last || (last.control.isConnected && last.control.matches(MAY_REPEAT))) return false;
    const same = press.key == null ? near(press.point, last.press.point) : press.key === last.press.key;
    return same && (press.held === true || press.at - last.ended < GAP_MS);
  }

  private isLate(press: Press, control: Element): boolean {
    const change = this.changes.get(control);
    // What the player has made of it since, as by typing an amount, is their own.
    if (change?.meaning !== meaningOf(control) || control.matches(MAY_REPEAT)) return false;
    const aimedBefore = change.replaces && (press.aimed == null || press.aimed < change.at);
    return press.at - change.at < (aimedBefore ? GAP_MS : REFLEX_MS);
  }
}
