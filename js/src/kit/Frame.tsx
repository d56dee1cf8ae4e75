import type { ComponentChildren, JSX } from "preact";
import { Button } from "./Button";
import { useBase, useKit } from "./context";
import { Scroller } from "./Dialog";
import { Icon } from "./Icon";

interface Props {
  label: string;
  /** Everything in the top bar but the full-screen button. */
  bar: ComponentChildren;
  children: ComponentChildren;
  dialog?: ComponentChildren;
  /** What is said to a screen reader, also while a dialog is up. */
  announcer?: ComponentChildren;
  /** Facts for tests and styles, as `data-` attributes. */
  data?: Record<`data-${string}`, string | number>;
}

/** A widget's outside: the top bar, trouble with the kernel, and a dialog over the rest. */
export function Frame({ label, bar, children, dialog, announcer, data }: Props): JSX.Element {
  const { words, link, outer } = useKit();
  const base = useBase();
  function toggleFullScreen(): void {
    void (outer.matches(":fullscreen") ? document.exitFullscreen() : outer.requestFullscreen());
  }
  return (
    <section class="frame" aria-label={label} lang={words.language} tabIndex={-1} {...data}>
      <div class="content" inert={Boolean(dialog)}>
        <div class="bar">
          {bar}
          {document.fullscreenEnabled && (
            <Button
              name="full-screen"
              look="quiet"
              icon="expand"
              label={words.t("fullScreen")}
              shortcut="F"
              onClick={toggleFullScreen}
            />
          )}
        </div>
        {base.error && (
          <Banner name="error" text={words.t("error")}>
            <Button name="dismiss-error" onClick={() => link.send({ type: "dismiss-error" })}>
              {words.t("close")}
            </Button>
            <Scroller class="code" label={words.t("error")}>
              <pre>{base.error}</pre>
            </Scroller>
          </Banner>
        )}
        {children}
      </div>
      {dialog}
      {link.silent && <Banner name="silent" text={words.t("silent")} />}
      {announcer}
    </section>
  );
}

export function Banner(props: { name: string; text: string; children?: ComponentChildren }): JSX.Element {
  return (
    <div class="banner" data-banner={props.name}>
      <Icon name="warning" />
      <p role="alert">{props.text}</p>
      {props.children}
    </div>
  );
}

export function LanguageMenu(): JSX.Element {
  const { words, link, languages } = useKit();
  const base = useBase();
  return (
    <select
      name="language"
      aria-label={words.t("language")}
      value={base.language ?? ""}
      onChange={(event) => link.send({ type: "language", language: event.currentTarget.value || null })}
    >
      <option value="">{words.t("language.browser")}</option>
      {languages.map(([code, name]) => (
        <option key={code} value={code} lang={code}>
          {name}
        </option>
      ))}
    </select>
  );
}
