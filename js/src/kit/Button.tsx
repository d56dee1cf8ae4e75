import type { ComponentChildren, JSX } from "preact";
import { Icon, type IconName } from "./Icon";

const DOUBLE_CLICK_MS = 400;
let lastClick = Number.NEGATIVE_INFINITY;

interface Props {
  onClick: (event: MouseEvent) => void;
  children?: ComponentChildren;
  /** Names the button for tests and styles, in every language. */
  name: string;
  icon?: IconName;
  /** The accessible name and tooltip of a button without text. */
  label?: string;
  look?: "main" | "plain" | "quiet";
  /** Takes the focus when the focused control goes away. */
  primary?: boolean;
  shortcut?: string;
  /** Off, but still focusable: a disabled button would drop the focus to the page. */
  off?: boolean;
  pressed?: boolean;
  /** For steppers. Other buttons ignore a double click's second half, which may meet a new question. */
  repeats?: boolean;
}

export function Button(props: Props): JSX.Element {
  const { label, shortcut } = props;
  function click(event: MouseEvent): void {
    if (props.off) return;
    if (!props.repeats && event.detail > 1 && event.timeStamp - lastClick < DOUBLE_CLICK_MS) return;
    lastClick = event.timeStamp;
    props.onClick(event);
  }
  return (
    <button
      type="button"
      class={`button ${props.look ?? "plain"}${props.children == null ? " square" : ""}`}
      data-name={props.name}
      data-key={shortcut?.toLowerCase()}
      data-primary={props.primary ? "" : undefined}
      aria-keyshortcuts={shortcut === "+" ? "Plus" : shortcut}
      aria-label={label}
      aria-disabled={props.off ? true : undefined}
      aria-pressed={props.pressed}
      title={label && shortcut ? `${label} (${shortcut})` : label}
      onClick={click}
    >
      {props.icon && <Icon name={props.icon} />}
      {props.children != null && <span>{props.children}</span>}
    </button>
  );
}
