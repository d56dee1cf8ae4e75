import type { JSX } from "preact";
import { formatRules } from "../../classroom/sentences/rules";
import { Scroller } from "../../kit/Dialog";
import type { LiveState } from "../../wire/live";
import type { ProjectorSnapshot } from "../../wire/room";
import { Address, QrCode } from "../joining/link";
import { stepOf } from "./progress";
import { Turnout } from "./Turnout";
import { factsOf, titleOf, useTerms } from "./terms";

/** While the class reads or bids: what is being played, who is waited for, and the way in for latecomers. */
export function Round({ snapshot, live }: { snapshot: ProjectorSnapshot; live: LiveState }): JSX.Element {
  const [terms, text] = useTerms(live, live.treatment);
  const { t } = text;
  const { door, locked } = snapshot;
  const isReading = live.phase === "rules";
  return (
    <div class="live-round">
      <Scroller class="underway panel" label={t("projector.screen.round")}>
        <header>
          <h2>
            <bdi>{titleOf(text, live, live.treatment)}</bdi>
          </h2>
          <p class="soft">
            {isReading && `${stepOf(text, live)} · `}
            {factsOf(text, live, live.treatment)}
          </p>
        </header>
        {isReading ? (
          <div class="how">
            <p>{formatRules(text, terms, true)}</p>
            {terms.rule?.description && <p>{terms.rule.description}</p>}
          </div>
        ) : (
          <h3>{stepOf(text, live)}</h3>
        )}
        <Turnout live={live} />
      </Scroller>
      {!locked && (
        <div class="latecomers panel">
          <h3>{t("live.late")}</h3>
          <QrCode rows={door.qr} label={t("projector.qr")} />
          <Address link={door.link} />
        </div>
      )}
    </div>
  );
}
