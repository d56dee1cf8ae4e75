import type { ComponentChildren, JSX } from "preact";
import { Icon, type IconName } from "./Icon";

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
  /** For steppers, which may be pressed again at once. `Guard` drops such a press on any other button. */
  repeats?: boolean;
  /** A press was dropped, because the button had only just changed. */
  onLate?: () => void;
  onHover?: (over: boolean) => void;
}

export function Button(props: Props): JSX.Element {
  const { label, shortcut, onLate, onHover } = props;
  const missed = onLate && {
    onmissed: ({ detail }: CustomEvent<{ late: boolean }>) => detail.late && onLate(),
  };
  return (
    <button
      type="button"
      class={`button ${props.look ?? "plain"}${props.children == null ? " square" : ""}`}
      data-name={props.name}
      data-key={shortcut?.toLowerCase()}
      data-primary={props.primary ? "" : undefined}
      data-repeats={props.repeats ? "" : undefined}
      aria-keyshortcuts={shortcut === "+" ? "Plus" : shortcut}
      aria-label={label}
      aria-disabled={props.off ? true : undefined}
      aria-pressed={props.pressed}
      title={label && shortcut ? `${label} (${shortcut})` : label}
      onClick={props.off ? undefined : props.onClick}
      onPointerEnter={onHover && (() => onHover(true))}
      onPointerLeave={onHover && (() => onHover(false))}
      {...missed}
    >
      {props.icon && <Icon name={props.icon} />}
      {props.children != null && <span>{props.children}</span>}
    </button>
  );
}
