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

let art: Art | undefined;

export const show = mount<State>(style, (snapshot, transport) => {
  art ??= new Art(transport.get("pictures"));
  return (
    <PastLogContext.Provider value={transport.get("past_log")}>
      {snapshot.kind === "replay" ? (
        <Replay snapshot={snapshot} art={art} />
      ) : (
        <Table snapshot={snapshot} art={art} />
      )}
    </PastLogContext.Provider>
  );
});

export default asAnywidget(show);
