import type { ComponentChildren, JSX } from "preact";
import { useWords } from "../kit/context";
import type { Words } from "../kit/words";
import type { Art } from "../table/art";
import type { Guest, Mark } from "../table/guest";
import { PastLogContext } from "../table/scene";
import { Table } from "../table/Table";
import type { AtTable, Presence } from "../wire/room";
import type { LogLine } from "../wire/table";
import { Readers, TableNotice } from "./Waiting";

const NO_SIGNAL = "M3 3l18 18M2 9a15 15 0 0 1 4-2.7M11 5a15 15 0 0 1 11 4M7 14a8 8 0 0 1 4-2M12 19v.01";
const ROBOT = "M5 8h14v11H5zM12 8V4M9.5 13v1M14.5 13v1M2 12v3M22 12v3";

interface Props extends Pick<Guest, "tools" | "ending" | "cover"> {
  table: AtTable;
  art: Art;
  pastLog: LogLine[];
  /** Whether there are other tables to tell it from. */
  numbered?: boolean;
  banners?: ComponentChildren;
}

function markOf(person: Presence | undefined, { t }: Words): Mark | undefined {
  if (person?.stoodIn)
    return { name: "stood-in", label: t("room.stoodIn"), brief: t("room.bot"), icon: ROBOT };
  if (person?.away) return { name: "away", label: t("room.away"), brief: t("room.away"), icon: NO_SIGNAL };
  return undefined;
}

/** A room's table, for a player or a spectator: who is there, and who is waited for. */
export function RoomTable({ table, art, pastLog, numbered, banners, tools, ...slots }: Props): JSX.Element {
  const words = useWords();
  const { snapshot, people, reading, number } = table;
  const own = snapshot.people[0]?.seat;
  const mayDismiss = own != null && (!reading || reading.seats.includes(own));
  const guest: Guest = {
    ...slots,
    name: numbered ? words.t("room.table", { number }) : undefined,
    notice: banners,
    tools: (
      <>
        <TableNotice table={table} />
        {tools}
      </>
    ),
    // Once the game is over, it does not matter who has gone.
    marks: snapshot.board.final
      ? []
      : snapshot.board.seats.map((_, seat) =>
          markOf(
            people.find((person) => person.seat === seat),
            words,
          ),
        ),
    onward: reading && !mayDismiss && <Readers table={table} reading={reading} />,
  };
  return (
    <PastLogContext.Provider value={pastLog}>
      <Table snapshot={snapshot} art={art} guest={guest} />
    </PastLogContext.Provider>
  );
}
