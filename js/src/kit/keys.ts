import { leave, liveScope } from "./focus";

const TAKES_TEXT = "input:not([type=checkbox], [type=radio], [type=range]), select, textarea";
const AMOUNT = /^\s*\d[^\p{L}]*k?\s*$/iu;

function control(root: ShadowRoot, selector: string): HTMLElement | undefined {
  return [...liveScope(root).querySelectorAll<HTMLElement>(selector)].find((it) => !it.closest("[inert]"));
}

/** A field keeps its keys. But after an amount, a letter that has a shortcut is that shortcut. */
function belongsTo(field: Element, key: string): boolean {
  if (key === "escape") return false;
  const holdsAmount = field.matches("[data-digits]") && AMOUNT.test((field as HTMLInputElement).value);
  return !(holdsAmount && /^[a-z?]$/.test(key));
}

/** The notebook ignores keys that come from inside us, so it is sent this one from just outside. */
function passOn(root: ShadowRoot, event: KeyboardEvent): void {
  const wasUsed = root.host.parentElement?.dispatchEvent(new KeyboardEvent("keydown", event)) === false;
  if (wasUsed) event.preventDefault();
  event.stopPropagation();
}

function press(root: ShadowRoot, event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  if ((event.ctrlKey || event.metaKey) && key === "s") passOn(root, event);
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || event.defaultPrevented) return;
  const field = root.activeElement?.closest<HTMLElement>(TAKES_TEXT);
  // A held key must not answer the next question too.
  if (event.repeat && (key === "enter" || key === "escape" || (key === " " && !field))) {
    event.preventDefault();
    return;
  }
  const enters = key === "enter" && field?.dataset.enter;
  if (field && !enters && belongsTo(field, key)) return;
  if (/^\d$/.test(key)) {
    const digits = control(root, "input[data-digits]") as HTMLInputElement | undefined;
    digits?.focus({ preventScroll: true });
    digits?.select();
    return;
  }
  const place = control(root, `[data-focus-key="${CSS.escape(key)}"]`);
  const button = control(root, enters ? `[data-name="${enters}"]` : `[data-key="${CSS.escape(key)}"]`);
  if (place) {
    event.preventDefault();
    place.focus({ preventScroll: true });
  } else if (button) {
    event.preventDefault();
    if (!event.repeat || button.matches("[data-repeats]")) button.click();
  } else if (key === "escape") {
    event.preventDefault();
    leave(root);
  }
}

/**
 * A key clicks the button whose `data-key` names it, or focuses by `data-focus-key`; a digit goes to `data-digits`.
 * Enter in a field clicks the button that its `data-enter` names. So every press ends as a click, which `Guard` sees.
 */
export function listenForKeys(root: ShadowRoot, signal: AbortSignal): void {
  root.addEventListener("keydown", (event) => press(root, event as KeyboardEvent), { signal });
}
