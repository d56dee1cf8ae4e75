import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { useWords } from "../../kit/context";
import { Scroller } from "../../kit/Dialog";
import { memo } from "../../kit/memo";
import type { MatchState, Placing } from "../../wire/room";

/** Everybody by their lead over their peers. With one deal for all, also those who held one hand. */
export function Standings({ match }: { match: MatchState }): JSX.Element {
  const { t } = useWords();
  const { standings, tableCount } = match;
  const [hand, setHand] = useState<number | null>(null);
  const basis = tableCount === 1 ? "single" : match.setup.sameDeal ? "cards" : "table";
  const hands = [...new Set(standings.map(({ seat }) => seat))].sort();
  const rows = standings.filter(({ seat }) => hand == null || seat === hand);
  const title = t(match.stage === "over" ? "projector.screen.standings" : "projector.standings.soFar");
  return (
    <div class="league panel" data-basis={basis}>
      <div class="actions">
        <h2>{title}</h2>
        {basis === "cards" &&
          [null, ...hands].map((seat) => (
            <Button
              key={seat}
              name={`hand-${seat ?? "all"}`}
              pressed={seat === hand}
              onClick={() => setHand(seat)}
            >
              {seat == null ? t("projector.standings.all") : t("projector.hand", { hand: seat + 1 })}
            </Button>
          ))}
      </div>
      {basis !== "single" && <p class="soft">{t(`projector.standings.${basis}`)}</p>}
      <Scroller class="placings" label={title}>
        <Placings rows={rows} basis={basis} />
      </Scroller>
    </div>
  );
}

const Placings = memo(
  ({ rows, basis }: { rows: Placing[]; basis: "single" | "cards" | "table" }): JSX.Element => {
    const { t, number, signed } = useWords();
    const several = basis !== "single";
    const score = ({ lead, money }: Placing): number => (several ? lead : money);
    const sorted = [...rows].sort((a, b) => score(b) - score(a) || b.money - a.money);
    const scores = sorted.map(score);
    return (
      <table>
        <thead>
          <tr>
            <th scope="col">{t("projector.standings.place")}</th>
            <th scope="col" class="placing">
              {t("projector.name")}
            </th>
            {several && (
              <>
                <th scope="col" class="detail">
                  {t("projector.standings.at")}
                </th>
                <th scope="col" class="detail">
                  {t(`projector.standings.${basis}.place`)}
                </th>
              </>
            )}
            <th scope="col" class={several ? "total" : undefined}>
              {t("result.money")}
            </th>
            {several && <th scope="col">{t("projector.standings.lead")}</th>}
          </tr>
        </thead>
        <tbody>
          {sorted.map((row) => {
            const { name, table, seat, bot, money, place, peers, lead } = row;
            const rank = scores.indexOf(score(row)) + 1;
            return (
              <tr key={`${table} ${seat}`} data-rank={rank}>
                <td>{rank}</td>
                <th scope="row" class="placing">
                  <span class="one-line">
                    <bdi>{name}</bdi>
                    {bot && <small class="soft"> {t("projector.bot")}</small>}
                  </span>
                </th>
                {several && (
                  <>
                    <td class="detail">{table}</td>
                    <td class="detail">
                      {t(`projector.standings.${basis}.among`, { place, peers, hand: seat + 1 })}
                    </td>
                  </>
                )}
                <td class={several ? "total" : undefined}>{number(money)}</td>
                {several && <td class={lead < 0 ? "bad" : lead > 0 ? "good" : undefined}>{signed(lead)}</td>}
              </tr>
            );
          })}
        </tbody>
      </table>
    );
  },
);
