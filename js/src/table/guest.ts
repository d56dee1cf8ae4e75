import type { ComponentChildren } from "preact";

/** Something to know about a seat. `icon` is a path to stroke in a 24 × 24 box, and `brief` fits a phone. */
export interface Mark {
  name: string;
  label: string;
  brief: string;
  icon: string;
}

/** A screen at a table that somebody else manages. It shows these in place of a manager's controls. */
export interface Guest {
  /** The table's name. */
  name?: string;
  /** More buttons in the bar. */
  tools?: ComponentChildren;
  /** The banner above the board. */
  notice?: ComponentChildren;
  /** By seat. */
  marks?: (Mark | undefined)[];
  /** Takes the place of the button that dismisses a settlement. */
  onward?: ComponentChildren;
  /** The buttons below the result. */
  ending?: ComponentChildren;
  /** A dialog that comes before the table's own. */
  cover?: ComponentChildren;
}
