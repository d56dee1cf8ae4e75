import type { JSX } from "preact";
import { memo } from "./memo";

const STROKES = {
  pause: "M9 5v14M15 5v14",
  play: "M8 5l11 7-11 7z",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  hint: "M9.5 18h5M10.5 21h3M9.5 15c0-2-3.5-3-3.5-6.5a6 5.5 0 0 1 12 0c0 3.5-3.5 4.5-3.5 6.5z",
  help: "M12 3a9 9 0 1 0 .01 0M9.5 9.5a2.5 2.5 0 1 1 3.5 2.3c-.7.4-1 1-1 1.7M12 17v.01",
  menu: "M4 7h16M4 12h16M4 17h16",
  log: "M6 3h12v18H6zM9.5 8h5M9.5 12h5M9.5 16h3",
  expand: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  close: "M6 6l12 12M18 6L6 18",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9.5a2.5 2.5 0 1 0 .01 0",
  cards: "M9 4h10v14H9zM5 8v13h10",
  hammer: "M11 3l8 8-3.5 3.5-8-8zM11.5 10.5L3 19M13 21h8",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  first: "M18 5l-7 7 7 7M6 5v14",
  last: "M6 5l7 7-7 7M18 5v14",
  download: "M12 4v11M7 10l5 5 5-5M5 20h14",
  timer: "M12 6a7.5 7.5 0 1 0 .01 0M12 9.5v4l2.5 1.5M9.5 2.5h5",
  warning: "M12 4l10 17H2zM12 10v5M12 18v.01",
};

export type IconName = keyof typeof STROKES;

export const Icon = memo(({ name }: { name: IconName }): JSX.Element => {
  return (
    <svg class="icon stroked" viewBox="0 0 24 24" aria-hidden="true">
      <path d={STROKES[name]} />
    </svg>
  );
});

/** A filled shape in a 24 × 24 box. */
export function Shape({ path, mirrored }: { path: string; mirrored?: boolean }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={path} fill-rule="evenodd" transform={mirrored ? "matrix(-1 0 0 1 24 0)" : undefined} />
    </svg>
  );
}
