/** The part of the widget that takes input: the topmost dialog, else all of it. */
export function liveScope(root: ShadowRoot): ParentNode {
  return [...root.querySelectorAll("[role=dialog]")].findLast((dialog) => !dialog.closest("[inert]")) ?? root;
}

function focusMain(root: ShadowRoot): void {
  const scope = liveScope(root);
  const primary = [...scope.querySelectorAll<HTMLElement>("[data-primary]")].find(
    (it) => !it.closest("[inert]"),
  );
  const target =
    primary ?? (scope instanceof HTMLElement ? scope : root.querySelector<HTMLElement>(".frame"));
  if (target !== root.activeElement) target?.focus({ preventScroll: true });
}

/**
 * When the focused control goes away, focus drops to the page, where the next `dd` deletes a cell.
 * This puts it on the control marked `data-primary`, or on the frame until there is one.
 */
export function keepFocus(root: ShadowRoot, signal: AbortSignal): void {
  let held: Element | null = null;
  const isGone = (element: Element): boolean => !element.isConnected || element.closest("[inert]") != null;
  const listen = { signal };
  root.addEventListener("focusin", () => (held = root.activeElement), listen);
  root.addEventListener(
    "focusout",
    () =>
      // A removed element is still connected while its own focusout runs.
      queueMicrotask(() => {
        if (held && !root.activeElement && !isGone(held)) held = null;
      }),
    listen,
  );
  const observer = new MutationObserver(() => {
    if (!held) return;
    const elsewhere = !root.activeElement && document.activeElement !== document.body;
    if (elsewhere) held = null;
    else if (isGone(held) || held.matches(".frame")) focusMain(root);
  });
  observer.observe(root, { subtree: true, childList: true, attributeFilter: ["inert", "data-primary"] });
  signal.addEventListener("abort", () => observer.disconnect());
}

/** Hands the keyboard back to the notebook. */
export function leave(root: ShadowRoot): void {
  (root.activeElement as HTMLElement | null)?.blur();
  root.host.closest<HTMLElement>(".jp-Cell")?.focus({ preventScroll: true });
}
