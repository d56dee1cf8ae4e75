import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Button } from "../kit/Button";
import { BaseContext, useKit } from "../kit/context";
import type { Art } from "../table/art";
import { isUrgent } from "../table/status";
import type { ExperimentSnapshot } from "../wire/classroom";
import type { RoomSnapshot } from "../wire/room";
import type { LogLine } from "../wire/table";
import { isToBid, LiveExperiment } from "./experiment/LiveExperiment";
import { Outage, type Trouble } from "./Outage";
import { RoomTable } from "./RoomTable";
import { Download } from "./screens/Download";
import { Entrance } from "./screens/Entrance";
import { Lobby } from "./screens/Lobby";
import { Overview } from "./screens/Overview";
import { Screen } from "./screens/Screen";

interface Props {
  snapshot: RoomSnapshot;
  art: Art;
  pastLog: LogLine[];
  trouble?: Trouble;
  ownsTab: boolean;
}

export function experimentIn({ me, experiment }: RoomSnapshot): ExperimentSnapshot | null {
  return me && experiment?.room ? experiment : null;
}

/** Chooses the screen for one person in a room. */
export function Device({ snapshot, art, pastLog, ownsTab, ...line }: Props): JSX.Element {
  const { words, link } = useKit();
  const { t } = words;
  const { me, match, table, title } = snapshot;
  // The match whose finished table the person has got up from.
  const [left, leave] = useState<number>();
  // In a notebook, silence is the kernel's, and `Frame` says so.
  const trouble = line.trouble ?? (ownsTab && link.silent ? "slow" : undefined);
  const cover = trouble && <Outage trouble={trouble} />;
  const experiment = experimentIn(snapshot);
  const asked = experiment
    ? isToBid(experiment)
    : table != null && isUrgent(table.snapshot) && !table.snapshot.options.paused;
  const news = trouble ? t(`room.line.${trouble}`) : asked && `● ${t("room.yourTurn")}`;

  useLayoutEffect(() => {
    if (!ownsTab) return;
    document.title = [news, "Modern Art", title].filter(Boolean).join(" · ");
    document.documentElement.lang = words.language;
  }, [news, title, words]);

  if (trouble && !title) return <Screen name="blank" cover={cover} />;
  if (!me) return <Entrance snapshot={snapshot} art={art} cover={cover} />;
  if (experiment?.room)
    return (
      <LiveExperiment key={experiment.room.id} snapshot={experiment} room={experiment.room} cover={cover} />
    );
  if (!match || match.stage === "ready") return <Lobby snapshot={snapshot} me={me} art={art} cover={cover} />;

  const own = table?.number === me.table;
  const finished = table?.snapshot.board.final != null;
  const stopped = match.stage === "over" && !finished;
  if (!table || stopped || (own && left === match.id)) {
    const onReturn = own && finished ? () => leave(undefined) : undefined;
    return <Overview me={me} match={match} onReturn={onReturn} cover={cover} />;
  }

  function toOverview(): void {
    if (me?.table != null && match) leave(match.id);
    if (!own) void link.send({ type: "watch", table: null });
  }
  const label = t(match.standings.length > 0 ? "room.standings" : "room.tables");
  // In a notebook, the log shows what the person's own bot has printed.
  const base = { ...snapshot, printed: table.snapshot.printed };
  return (
    <BaseContext.Provider value={base}>
      <RoomTable
        key={`${match.id}-${table.number}`}
        table={table}
        art={art}
        pastLog={pastLog}
        numbered={match.tableCount > 1}
        cover={cover}
        tools={!own && <Button name="overview" look="quiet" icon="back" label={label} onClick={toOverview} />}
        ending={
          <>
            <Button name="standings" look="main" primary onClick={toOverview}>
              {label}
            </Button>
            {own && me.canDownload && <Download />}
          </>
        }
      />
    </BaseContext.Provider>
  );
}
