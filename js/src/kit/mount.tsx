import type { AnyModel, RenderProps } from "@anywidget/types";
import locales from "all-locales";
import { type ComponentChildren, render } from "preact";
import { BaseContext, type BaseScreen, type Kit, KitContext } from "./context";
import { keepFocus } from "./focus";
import { listenForKeys } from "./keys";
import baseStyle from "./kit.css";
import { Link } from "./link";
import { Sight } from "./sight";
import { followTheme } from "./theme";
import { pickLanguage, Words } from "./words";

const spoken = Object.keys(locales);
const languages = spoken.map((code): [string, string] => [code, locales[code]?.["language.name"] ?? code]);

/** Makes an anywidget that draws `_screen` in a shadow root. Every listener ends with the view. */
export function mount<Screen extends BaseScreen>(
  style: string,
  draw: (screen: Screen, model: AnyModel) => ComponentChildren,
): { render: (props: RenderProps) => () => void } {
  return {
    render({ model, el }) {
      const host = el.appendChild(document.createElement("div"));
      host.className = "modernart";
      // JupyterLab's own keys would delete cells. It looks for this on the event's target: the host.
      host.dataset.lmSuppressShortcuts = "true";
      const root = host.attachShadow({ mode: "open" });
      const ended = new AbortController();
      const link = new Link(model, paint);
      const sight = new Sight(host, link, ended.signal);
      const sheet = <style>{baseStyle + style}</style>;
      let kit: Kit | undefined;

      function paint(): void {
        const screen = model.get("_screen") as Screen | undefined;
        if (screen?.watched === undefined) return;
        const language = pickLanguage(screen.language, navigator.languages, spoken);
        if (language !== kit?.words.language)
          kit = { words: new Words(language, locales), link, sight, host, languages };
        render(
          <KitContext.Provider value={kit}>
            {sheet}
            <BaseContext.Provider value={screen}>{draw(screen, model)}</BaseContext.Provider>
          </KitContext.Provider>,
          root,
        );
      }

      function changed(): void {
        const { followed, watched } = model.get("_screen") as Screen;
        paint();
        if (followed) link.receive({ reply: followed });
        if (!watched) sight.confirm();
      }

      followTheme(host, ended.signal);
      keepFocus(root, ended.signal);
      listenForKeys(root, ended.signal);
      model.on("change:_screen", changed);
      paint();
      return () => {
        model.off("change:_screen", changed);
        ended.abort();
        render(null, root);
        link.close();
        host.remove();
      };
    },
  };
}
