import type { JSX } from "preact";
import { describeDot } from "../../classroom/Chart";
import { useWords } from "../../kit/context";
import { Dialog } from "../../kit/Dialog";
import type { Words } from "../../kit/words";
import type { LiveState } from "../../wire/live";
import { type Opened, type Picked, useActions } from "../actions";
import { Confirm } from "../Confirm";
import { steer } from "./Controls";
import { saleOf, titleOf, useTerms } from "./terms";

function Skip({ live }: { live: LiveState }): JSX.Element {
  const [, text] = useTerms(live, live.treatment);
  const { t } = text;
  return (
    <Confirm
      intent={steer(live, "skip")}
      title={t("live.skip.ask")}
      text={t("live.skip.about", { next: titleOf(text, live, live.treatment + 1) })}
      yes={t("live.skip.yes")}
    />
  );
}

function SetAside({ live, picked: { dot, treatment } }: { live: LiveState; picked: Picked }): JSX.Element {
  const [terms, text] = useTerms(live, treatment);
  const { t } = text;
  const key = dot.aside ? "live.back" : "live.aside";
  return (
    <Confirm
      intent={{ type: "set-aside", dot: dot.id as string, on: !dot.aside }}
      title={t(`${key}.ask`)}
      text={`${describeDot(text, saleOf(terms), dot)}. ${t(`${key}.about`)}`}
      yes={t(`${key}.yes`)}
    />
  );
}

function Fault({ report }: { report: string }): JSX.Element {
  const { t } = useWords();
  const { open } = useActions();
  return (
    <Dialog name="faults" title={t("live.fault.title")} onClose={() => open(null)} wide>
      <pre class="traceback">{report}</pre>
      <p class="soft">{t("live.fault.about")}</p>
    </Dialog>
  );
}

/** An experiment's dialog, while there is still something for it to be about. */
export function liveDialogOf(live: LiveState, opened: Opened, { t }: Words): JSX.Element | undefined | false {
  const running = live.stage === "running";
  switch (opened.name) {
    case "stop":
      return (
        running &&
        opened.id === live.id && (
          <Confirm
            intent={steer(live, "stop")}
            title={t("live.stop.ask")}
            text={t("live.stop.about")}
            yes={t("live.stop.yes")}
          />
        )
      );
    case "skip":
      return running && opened.id === live.id && opened.treatment === live.treatment && <Skip live={live} />;
    case "set-aside":
      return opened.id === live.id && <SetAside live={live} picked={opened} />;
    case "live-fault":
      return live.fault != null && <Fault report={live.fault} />;
  }
}
