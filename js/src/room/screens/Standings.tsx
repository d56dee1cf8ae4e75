import type { JSX } from "preact";
import { useWords } from "../../kit/context";
import { Rank } from "../../table/board/Tableau";
import type { MatchState, Me, Placing } from "../../wire/room";

/** The room sends so many of the best, and after them only rows that concern this person. */
const BEST = 10;

/** The person among their peers, who held the same cards or shared their table, and then the best of all. */
export function Standings({ match, me }: { match: MatchState; me: Me }): JSX.Element {
  const { t } = useWords();
  const { standings, tableCount } = match;
  const by = match.setup.sameDeal && tableCount > 1 ? "sameDeal" : "table";
  const own = standings.find(({ table, seat }) => table === me.table && seat === me.seat);
  const peers = standings.filter(({ table, seat }) =>
    by === "table" ? table === me.table : seat === me.seat,
  );
  return (
    <>
      {own && (
        <div class="panel leaf placings" data-placings="peers">
          <h3>{t(`room.peers.${by}`)}</h3>
          <p class="own-place">{t("room.place", { place: own.place, count: own.peers })}</p>
          <Placings rows={peers} own={own} ranked />
          <p class="soft">{t("room.lead.peers")}</p>
        </div>
      )}
      {(tableCount > 1 || !own) && (
        <div class="panel leaf placings" data-placings="best">
          <h3>{t("room.best")}</h3>
          <Placings rows={standings.slice(0, BEST)} own={own} />
          <p class="soft">{t(`room.lead.${by}`)}</p>
        </div>
      )}
    </>
  );
}

function Placings({ rows, own, ranked }: { rows: Placing[]; own?: Placing; ranked?: boolean }): JSX.Element {
  const { t, number, signed } = useWords();
  // Bots at different tables have the same names.
  const isStranger = (row: Placing): boolean => row.bot && row.table !== own?.table;
  return (
    <table class="figures">
      <thead>
        <tr>
          <th scope="col">{t("player")}</th>
          <th scope="col">{t("result.money")}</th>
          <th scope="col">{t("room.lead")}</th>
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={`${row.table}-${row.seat}`} data-own={row === own}>
            <th scope="row">
              <span class="placed">
                {ranked && <Rank rank={row.place} />}
                <span class="one-line">
                  <bdi>{isStranger(row) ? t("room.bot.at", { number: row.table }) : row.name}</bdi>
                </span>
                {row.bot && !isStranger(row) && <small class="soft">{t("room.bot")}</small>}
              </span>
            </th>
            <td>{number(row.money)}</td>
            <td class={row.lead < 0 ? "bad" : "good"}>{signed(row.lead)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
