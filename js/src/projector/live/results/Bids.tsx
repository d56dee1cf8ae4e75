import type { JSX } from "preact";
import { Chart } from "../../../classroom/Chart";
import { Scroller } from "../../../kit/Dialog";
import type { LiveState } from "../../../wire/live";
import { useActions } from "../../actions";
import { played, saleOf, useTerms } from "../terms";
import { Heading } from "./Heading";

/** The class's bids in the closed rounds of one treatment. */
export function Bids({ live }: { live: LiveState }): JSX.Element {
  const { treatment, dots, count, curves, reach } = live.scatter;
  const [terms, { t }] = useTerms(live, treatment);
  const { open } = useActions();
  const { rounds = 0, revealed, approximate } = live.summaries[treatment - 1] ?? {};
  const aside = dots.filter((dot) => dot.aside).length;
  const notes = [
    t("live.bids", { count, rounds: t("live.rounds", { count: rounds }) }),
    dots.length < count && t("live.bids.sample", { count: dots.length }),
    aside > 0 ? t("live.bids.aside", { count: aside }) : t("live.bids.pick"),
  ];
  return (
    <Scroller class="live-result class-bids panel" label={t("projector.screen.bids")}>
      <Heading live={live} shown={treatment} choices={played(live)} />
      {dots.length === 0 ? (
        <p class="empty soft">{t(rounds > 0 ? "live.bids.absent" : "live.bids.none")}</p>
      ) : (
        <>
          <Chart
            key={treatment}
            {...saleOf(terms)}
            dots={dots}
            curves={curves}
            approximate={approximate}
            reach={reach}
            draws={terms.market.kind === "common" ? undefined : terms.market.draws}
            onPick={(dot) => open({ name: "set-aside", id: live.id, treatment, dot })}
          />
          <p class="footnote soft">
            {revealed && curves.length === 0 ? (
              <b>{t("lab.why.unknown")}</b>
            ) : (
              notes.filter(Boolean).join(" ")
            )}
          </p>
        </>
      )}
    </Scroller>
  );
}
