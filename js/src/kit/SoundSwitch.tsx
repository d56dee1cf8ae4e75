import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { useWords } from "./context";
import { playSound, soundIsOn, switchSound } from "./sound";

export function SoundSwitch(): JSX.Element {
  return (
    <label class="field check">
      <input
        type="checkbox"
        name="sound"
        defaultChecked={soundIsOn()}
        onChange={(event) => switchSound(event.currentTarget.checked)}
      />
      <span>{useWords().t("sound")}</span>
    </label>
  );
}

/** Plays a sound whenever `occasion` is a new one, but not for the one that a view opens on. */
export function useSound(
  name: Parameters<typeof playSound>[0],
  occasion: string | number | null | undefined,
): void {
  const last = useRef(occasion);
  useEffect(() => {
    if (occasion == null) return;
    if (occasion !== last.current) playSound(name);
    last.current = occasion;
  }, [occasion]);
}
