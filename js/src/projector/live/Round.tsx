import type { JSX } from "preact";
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
  return (
    <div class="live-round">
      <Scroller class="underway panel" label={t("projector.screen.round")}>
        <header>
          <h2>
            <bdi>{titleOf(text, live, live.treatment)}</bdi>
          </h2>
          <p class="soft">{factsOf(text, live, live.treatment)}</p>
        </header>
        <h3>{stepOf(text, live)}</h3>
        {live.phase === "rules" && (
          <div class="how">
            <p>{t(`lab.rules.${terms.format}`)}</p>
            {terms.rule?.description && <p>{terms.rule.description}</p>}
          </div>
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
