import type { JSX } from "preact";
import { useWords } from "../../kit/context";
import { Scroller } from "../../kit/Dialog";
import { memo } from "../../kit/memo";
import type { MatchState, Progress } from "../../wire/room";
import { useActions } from "../actions";

/** The card of one artist that ends a round. */
const LAST_CARD = 5;
/** The most tables that fit on the screen with each size of tile. */
const SIZES = [
  [3, "huge"],
  [6, "large"],
  [12, "named"],
  [36, "medium"],
  [88, "small"],
] as const;

type Size = (typeof SIZES)[number][1] | "tiny";

/** Every table's progress. A press shows that table. */
export function Tables({ match }: { match: MatchState }): JSX.Element {
  const { t } = useWords();
  const { tables, setup } = match;
  const size = SIZES.find(([most]) => tables.length <= most)?.[1] ?? "tiny";
  const live = match.stage === "running";
  const away = tables
    .filter(({ over }) => live && !over)
    .flatMap(({ number, names, away }) => away.map((seat) => ({ number, name: names[seat] })));
  return (
    <div class="hall panel">
      {live && <p class="soft">{t("projector.tables.about")}</p>}
      <Scroller class="floor" label={t("projector.screen.tables")}>
        <ul data-size={size}>
          {tables.map((table) => (
            <Tile key={table.number} table={table} rounds={setup.rules.rounds} size={size} live={live} />
          ))}
        </ul>
      </Scroller>
      {away.length > 0 && !namesFit(size) && (
        <Scroller class="absent" label={t("projector.away.list")}>
          <b>{t("projector.away.count", { count: away.length })}:</b>
          {away.map(({ number, name }) => (
            <span key={name}>
              <bdi>{name}</bdi> <span class="soft">({t("projector.table", { table: number })})</span>
            </span>
          ))}
        </Scroller>
      )}
    </div>
  );
}

function namesFit(size: Size): boolean {
  return size === "huge" || size === "large" || size === "named";
}

const Tile = memo((props: { table: Progress; rounds: number; size: Size; live: boolean }): JSX.Element => {
  const { table, rounds, size, live } = props;
  const { t, list } = useWords();
  const { ask } = useActions();
  const { number, names, round, played, over } = table;
  const away = live && !over ? table.away : [];
  const title = t("projector.table", { table: number });
  const stage = over ? t("projector.table.over") : t("roundOf", { round, rounds });
  const absent = away.length > 0 && t("projector.away.count", { count: away.length });
  const done = over ? rounds : round - 1 + played / LAST_CARD;
  const brief = size === "small" || size === "tiny";
  const more = [brief && stage, absent, list(names)].filter(Boolean).join(" · ");
  return (
    <li>
      <button
        type="button"
        class="table-tile"
        data-table={number}
        data-over={over}
        data-away={away.length > 0}
        data-named={namesFit(size)}
        aria-label={brief ? title : undefined}
        title={namesFit(size) ? undefined : more}
        disabled={!live && !over}
        onClick={() => ask({ type: "watch", table: number })}
      >
        <b>{brief ? number : title}</b>
        {!brief && <span class="stage">{stage}</span>}
        <span class="meter">
          {Array.from({ length: rounds }, (_, index) => (
            <i key={index} style={{ "--done": Math.min(Math.max(done - index, 0), 1) }} />
          ))}
        </span>
        {namesFit(size) && (
          <span class="sitters">
            {names.map((name, seat) => (
              <span key={seat} data-away={away.includes(seat)}>
                <bdi>{name}</bdi>
                {away.includes(seat) && <small>{t("projector.away")}</small>}
                {table.free.includes(seat) && <small>{t("projector.bot")}</small>}
              </span>
            ))}
          </span>
        )}
      </button>
    </li>
  );
});
