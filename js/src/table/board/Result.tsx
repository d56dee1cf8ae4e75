import type { ComponentChildren, JSX } from "preact";
import { useWords } from "../../kit/context";
import { Scroller } from "../../kit/Dialog";
import type { Words } from "../../kit/words";
import type { Standing } from "../../wire/table";
import { useBoard, useScene } from "../scene";
import type { Telling } from "../telling";
import { Name } from "./Name";
import { Rank } from "./Tableau";

export function verdict(standings: Standing[], tell: Telling, words: Words): string {
  const winners = standings.filter(({ place }) => place === 1);
  const { seat = 0, money = 0 } = winners[0] ?? {};
  if (winners.length === 1) return tell.of(seat, "result.wins", { amount: money });
  return words.t("result.shared", {
    names: words.list(winners.map(({ seat }) => tell.name(seat))),
    amount: money,
  });
}

/** Everyone's money, and where it came from. */
export function Result({
  standings,
  children,
}: {
  standings: Standing[];
  children?: ComponentChildren;
}): JSX.Element {
  const board = useBoard();
  const { tell } = useScene();
  const words = useWords();
  const { t, number, signed } = words;
  const most = Math.max(1, ...standings.map(({ money }) => money));
  return (
    <section class="outcome result-panel panel" aria-label={t("status.over")}>
      <div>
        <h2>{verdict(standings, tell, words)}</h2>
        <p class="soft">{t("result.start", { amount: board.rules.money })}</p>
      </div>
      <Scroller class="standings" label={t("result")}>
        <table class="figures">
          <thead>
            <tr>
              <th scope="col">{t("player")}</th>
              <th scope="col">{t("result.selling")}</th>
              <th scope="col">{t("result.buying")}</th>
              <th scope="col">{t("result.collecting")}</th>
              <th scope="col">{t("result.money")}</th>
            </tr>
          </thead>
          <tbody>
            {standings.map(({ seat, place, money, selling, buying, collecting }) => (
              <tr key={seat} data-place={place} style={{ "--share": `${(100 * money) / most}%` }}>
                <th scope="row">
                  <span class="placed">
                    <Rank rank={place} /> <Name seat={seat} />
                  </span>
                </th>
                <td>{signed(selling)}</td>
                <td>{signed(-buying || 0)}</td>
                <td>{signed(collecting)}</td>
                <td class="wealth">{number(money)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      {children && <div class="actions">{children}</div>}
    </section>
  );
}
