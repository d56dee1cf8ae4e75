import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

const CALM_MS = 500;

/** Reads `text` to a screen reader once it has stood for a moment, so that a flurry makes one message. */
export function Announcer({ text, onSaid }: { text: string; onSaid?: () => void }): JSX.Element {
  const [said, setSaid] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => {
      setSaid(text);
      onSaid?.();
    }, CALM_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return (
    <div class="unseen announcer" role="status" aria-atomic="true">
      {said}
    </div>
  );
}
