import type { JSX } from "preact";
import { useWords } from "../../kit/context";
import { Rank } from "../../table/board/Tableau";
import type { MatchState, Me, Placing } from "../../wire/room";

/** The best of the finished tables, and the person's own row. */
export function Standings({ match, me }: { match: MatchState; me: Me }): JSX.Element {
  const { t, number, signed } = useWords();
  const peers = match.setup.sameDeal ? "sameDeal" : "table";
  const isOwn = ({ table, seat }: Placing): boolean => table === me.table && seat === me.seat;
  const own = match.standings.find(isOwn);
  return (
    <div class="panel leaf placings">
      <h3>{t("room.standings")}</h3>
      {own && (
        <p class="own-place">
          {t(`room.place.${peers}`, { place: own.place, count: own.peers, money: own.money })}
        </p>
      )}
      <table class="figures">
        <thead>
          <tr>
            <th scope="col">{t("player")}</th>
            <th scope="col">{t("result.money")}</th>
            <th scope="col">{t("room.lead")}</th>
          </tr>
        </thead>
        <tbody>
          {match.standings.map((row) => (
            <tr key={`${row.table}-${row.seat}`} data-own={isOwn(row)}>
              <th scope="row">
                <span class="placed">
                  <Rank rank={row.place} />
                  <span class="one-line">
                    <bdi>{row.name}</bdi>
                  </span>
                  {row.bot && <small class="soft">{t("room.bot")}</small>}
                </span>
              </th>
              <td>{number(row.money)}</td>
              <td class={row.lead < 0 ? "bad" : "good"}>{signed(row.lead)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="soft">{t(`room.lead.${peers}`)}</p>
    </div>
  );
}
