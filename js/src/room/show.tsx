import { mount } from "../kit/mount";
import type { Show } from "../kit/transport";
import { Art } from "../table/art";
import type { RoomSnapshot } from "../wire/room";
import type { LogLine, Pictures } from "../wire/table";
import { Device, experimentIn } from "./Device";
import type { Trouble } from "./Outage";
import experimentStyle from "./styles/experiment.css";
import gameStyle from "./styles/room.css";

export interface State {
  snapshot: RoomSnapshot;
  pictures: Pictures;
  past_log: LogLine[];
  online: boolean;
  /** Why it is not online, where that is known. */
  trouble?: Trouble;
}

let art: Art | undefined;

/** A place in a room. `page` is given where it has a tab to itself, and has the styles for that. */
export function showRoom(page?: { style: string }): Show<State> {
  // The table and an experiment have class names in common, so only one's styles apply at a time.
  const game = gameStyle + (page?.style ?? "");
  const experiment = experimentStyle + (page?.style ?? "");
  const style = (snapshot: RoomSnapshot): string => (experimentIn(snapshot) ? experiment : game);
  return mount<State>(style, (snapshot, transport) => {
    art ??= new Art(transport.get("pictures"));
    return (
      <Device
        snapshot={snapshot}
        art={art}
        pastLog={transport.get("past_log") ?? []}
        trouble={transport.get("online") ? undefined : (transport.get("trouble") ?? "offline")}
        ownsTab={page != null}
      />
    );
  });
}
