import { leave, liveScope } from "./focus";

const TAKES_TEXT = "input:not([type=checkbox], [type=radio], [type=range]), select, textarea";

function control(root: ShadowRoot, selector: string): HTMLElement | undefined {
  return [...liveScope(root).querySelectorAll<HTMLElement>(selector)].find((it) => !it.closest("[inert]"));
}

function press(root: ShadowRoot, event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
  const key = event.key.toLowerCase();
  const typing = root.activeElement?.matches(TAKES_TEXT);
  // A held key must not answer the next question too.
  if (event.repeat && (key === "enter" || (key === " " && !typing))) event.preventDefault();
  if (typing && key !== "escape") return;
  if (/^\d$/.test(key)) {
    const field = control(root, "input[data-digits]") as HTMLInputElement | undefined;
    field?.focus({ preventScroll: true });
    field?.select();
    return;
  }
  const place = control(root, `[data-focus-key="${CSS.escape(key)}"]`);
  const button = control(root, `[data-key="${CSS.escape(key)}"]`);
  if (place) {
    place.focus({ preventScroll: true });
  } else if (button) {
    event.preventDefault();
    if (!event.repeat || "+-".includes(key)) button.click();
  } else if (key === "escape") {
    event.preventDefault();
    leave(root);
  }
}

/** A key clicks the button whose `data-key` names it, or focuses by `data-focus-key`; a digit goes to `data-digits`. */
export function listenForKeys(root: ShadowRoot, signal: AbortSignal): void {
  root.addEventListener("keydown", (event) => press(root, event as KeyboardEvent), { signal });
}
