import type { AnyModel, RenderProps } from "@anywidget/types";
import type { Reply } from "../wire/messages";

/** How one client's messages travel. `State` has the `snapshot`, and any parts that are sent less often. */
export interface Transport<State> {
  get<Name extends keyof State & string>(name: Name): State[Name];
  /** It may throw if the line is dead. */
  send(message: object): void;
  /** Calls `changed` for each new snapshot and `replied` for each reply, until the signal. */
  listen(changed: () => void, replied: (reply: Reply) => void, signal: AbortSignal): void;
}

/** Draws a client in an element, and returns what takes it away again. */
export type Show<State> = (element: HTMLElement, transport: Transport<State>) => () => void;

function overModel<State>(model: AnyModel): Transport<State> {
  return {
    get: (name) => model.get(`_${name}`),
    send: (message) => model.send(message),
    listen(changed, replied, signal) {
      model.on("change:_snapshot", changed);
      model.on("msg:custom", replied);
      signal.addEventListener("abort", () => {
        model.off("change:_snapshot", changed);
        model.off("msg:custom", replied);
      });
    },
  };
}

export function asAnywidget<State>(show: Show<State>): { render: (props: RenderProps) => () => void } {
  return { render: ({ model, el }) => show(el, overModel(model)) };
}
