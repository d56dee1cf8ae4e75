import type { ComponentChildren, JSX } from "preact";
import { Button } from "../../kit/Button";
import { useWords } from "../../kit/context";
import type { MatchState, Me } from "../../wire/room";
import { Download } from "./Download";
import { Screen } from "./Screen";
import { Standings } from "./Standings";
import { Tables } from "./Tables";

const MORE = {
  late: "room.stage.late.more",
  done: "room.stage.done.more",
  stopped: "room.stage.over.more",
  over: "room.stage.over.more",
} as const;

interface Props {
  me: Me;
  match: MatchState;
  /** Goes back to the person's own table, if that has a result to show. */
  onReturn?: () => void;
  cover: ComponentChildren;
}

/** For whoever has no game to play: a latecomer, or somebody whose table is over. */
export function Overview({ me, match, onReturn, cover }: Props): JSX.Element {
  const { t } = useWords();
  const running = match.stage === "running";
  const late = running && me.table == null;
  const stopped = !running && match.tables.some(({ over }) => !over);
  const stage = late ? "late" : running ? "done" : stopped ? "stopped" : "over";
  const noSeat = late && match.tables.every(({ free, over }) => over || free.length === 0);
  const tables = match.tables.filter(({ number, over }) => number !== me.table && (running || over));
  return (
    <Screen name={stage} cover={cover}>
      <div class="panel leaf">
        <h2>{t(`room.stage.${stage}`)}</h2>
        <p>{t(noSeat ? "room.stage.noSeat" : MORE[stage])}</p>
        {stage === "done" && !me.canDownload && <p class="soft">{t("room.download.later")}</p>}
        {(onReturn || me.canDownload) && (
          <div class="actions">
            {onReturn && (
              <Button name="own-table" icon="back" onClick={onReturn}>
                {t("room.ownTable")}
              </Button>
            )}
            {me.canDownload && <Download />}
          </div>
        )}
      </div>
      {!late && match.standings.length > 0 && <Standings match={match} me={me} />}
      <Tables tables={tables} rounds={match.setup.rules.rounds} seatless={late} />
    </Screen>
  );
}
