import { mount } from "../kit/mount";
import type { Show } from "../kit/transport";
import { Art } from "../table/art";
import type { RoomSnapshot } from "../wire/room";
import type { LogLine, Pictures } from "../wire/table";
import { Device } from "./Device";
import type { Trouble } from "./Outage";
import style from "./styles/room.css";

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
  return mount<State>(style + (page?.style ?? ""), (snapshot, transport) => {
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
