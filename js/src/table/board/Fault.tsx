import type { JSX } from "preact";
import { Button } from "../../kit/Button";
import { useKit } from "../../kit/context";
import { Scroller } from "../../kit/Dialog";
import type { Fault } from "../../wire/table";
import { shorten } from "../telling";

/** The report on a bot that failed. The game waits until somebody can play its seat. */
export function FaultPanel({ fault, printed }: { fault: Fault; printed: string }): JSX.Element {
  const { words, link } = useKit();
  const { t } = words;
  const { seat, view } = fault;
  const title = t(fault.timedOut ? "fault.late" : "fault.failed", { bot: shorten(fault.bot, 40) });
  return (
    <section class="outcome fault panel" aria-label={title}>
      <div>
        <h2 class="bad">{title}</h2>
        <p class="soft">
          {t("fault.advice", { seat })}{" "}
          {fault.timedOut && t(fault.stillRunning ? "fault.stillRunning" : "fault.stopped")}
        </p>
      </div>
      <Scroller class="code report" label={t("fault.report")}>
        {view.length > 0 ? (
          <pre class="given-view">{view.map(([name, value]) => `view.${name} = ${value}`).join("\n")}</pre>
        ) : (
          <pre>{fault.report + (printed && `\n\n${t("printed")}:\n${printed}`)}</pre>
        )}
      </Scroller>
      <div class="actions">
        <Button
          name="retry"
          look="main"
          primary
          onClick={() => link.send({ type: "fault", action: "retry" })}
        >
          {t("fault.retry")}
        </Button>
        <Button
          name="fault-view"
          pressed={view.length > 0}
          onClick={() => link.send({ type: "fault", action: "view" })}
        >
          {t("fault.view")}
        </Button>
        <Button name="stand-in" onClick={() => link.send({ type: "reseat", seat, player: "Dealer" })}>
          {t("fault.standIn")}
        </Button>
        <Button name="take-seat" onClick={() => link.send({ type: "reseat", seat, player: null })}>
          {t("fault.take")}
        </Button>
      </div>
    </section>
  );
}
