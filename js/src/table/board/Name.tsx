import type { JSX } from "preact";
import { useScene } from "../scene";

/** A seat's name on one line. What has no room is left out, but never the end that tells it from another. */
export function Name({ seat }: { seat: number }): JSX.Element {
  const [start, end] = useScene().tell.nameInTwo(seat);
  return (
    <bdi class="one-line">
      <span>{start}</span>
      {end && <span>{end}</span>}
    </bdi>
  );
}
