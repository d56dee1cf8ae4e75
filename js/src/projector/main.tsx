import { mount } from "../kit/mount";
import { asAnywidget } from "../kit/transport";
import { Art } from "../table/art";
import { PastLogContext } from "../table/scene";
import type { ProjectorSnapshot } from "../wire/room";
import type { LogLine, Pictures } from "../wire/table";
import { Projector } from "./Projector";
import style from "./styles/projector.css";

interface State {
  snapshot: ProjectorSnapshot;
  pictures: Pictures;
  past_log: LogLine[];
}

let art: Art | undefined;

export const show = mount<State>(style, (snapshot, transport) => {
  art ??= new Art(transport.get("pictures"));
  return (
    <PastLogContext.Provider value={transport.get("past_log")}>
      <Projector snapshot={snapshot} art={art} />
    </PastLogContext.Provider>
  );
});

export default asAnywidget(show);
