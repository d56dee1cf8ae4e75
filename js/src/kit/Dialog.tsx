import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./Button";
import { useKit } from "./context";

interface Props {
  name: string;
  title: string;
  onClose: () => void;
  children: ComponentChildren;
  /** Buttons that stay in view below the content. */
  actions?: ComponentChildren;
  wide?: boolean;
}

/** Covers the widget, not the notebook, and stops its timers. Give it to `Frame` as `dialog`. */
export function Dialog({ name, title, onClose, children, actions, wide }: Props): JSX.Element {
  const { words, sight } = useKit();
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => sight.cover(), [sight]);
  useLayoutEffect(() => {
    const root = box.current?.getRootNode() as ShadowRoot;
    const opener = root.activeElement as HTMLElement | null;
    // The frame may be partly off screen, and the dialog's place with it.
    if (opener) box.current?.scrollIntoView({ block: "nearest" });
    return () =>
      queueMicrotask(() => {
        const ours = root.activeElement != null || document.activeElement === document.body;
        if (ours && opener?.isConnected && !opener.closest("[inert]")) opener.focus({ preventScroll: true });
      });
  }, []);
  return (
    <div class="veil">
      <div
        ref={box}
        class={wide ? "dialog wide" : "dialog"}
        role="dialog"
        aria-label={title}
        data-dialog={name}
        tabIndex={-1}
      >
        <div class="dialog-head">
          <h2>{title}</h2>
          <Button
            name="close"
            look="quiet"
            icon="close"
            label={words.t("close")}
            shortcut="Escape"
            onClick={onClose}
          />
        </div>
        <Scroller class="dialog-body" label={title}>
          {children}
        </Scroller>
        {actions && <div class="actions">{actions}</div>}
      </div>
    </div>
  );
}

/** A region that may scroll, and so must be reachable by keyboard. */
export function Scroller(props: {
  class: string;
  label: string;
  children: ComponentChildren;
  onExplore?: () => void;
}): JSX.Element {
  return (
    <section
      class={`scroller ${props.class}`}
      aria-label={props.label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys scroll it
      tabIndex={0}
      onScroll={props.onExplore}
      onFocus={props.onExplore}
    >
      {props.children}
    </section>
  );
}
