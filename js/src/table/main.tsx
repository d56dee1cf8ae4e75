import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { mount } from "../kit/mount";
import { asAnywidget } from "../kit/transport";
import type { LogLine, Pictures, ReplaySnapshot, TableSnapshot } from "../wire/table";
import { Art } from "./art";
import { Replay } from "./Replay";
import { PastLogContext } from "./scene";
import style from "./styles/table.css";
import { Table } from "./Table";

interface State {
  snapshot: TableSnapshot | ReplaySnapshot;
  pictures: Pictures;
  past_log: LogLine[];
}

/** Who leaves the replay of a misstep comes back to the review. */
function TableOrReplay({ snapshot, art }: { snapshot: State["snapshot"]; art: Art }): JSX.Element {
  const reviewed = useRef<number | undefined>(undefined);
  if (snapshot.kind === "replay") {
    reviewed.current = snapshot.misstep?.move.seat;
    return <Replay snapshot={snapshot} art={art} />;
  }
  return (
    <Table snapshot={snapshot} art={art} reviewed={snapshot.board.final ? reviewed.current : undefined} />
  );
}

let art: Art | undefined;

export const show = mount<State>(style, (snapshot, transport) => {
  art ??= new Art(transport.get("pictures"));
  return (
    <PastLogContext.Provider value={transport.get("past_log")}>
      <TableOrReplay snapshot={snapshot} art={art} />
    </PastLogContext.Provider>
  );
});

export default asAnywidget(show);
