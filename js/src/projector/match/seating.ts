import type { Words } from "../../kit/words";
import type { Member } from "../../wire/room";

export const FEWEST_SEATS = 3;
const MOST_SEATS = 5;
export const TABLE_SIZES = [3, 4, 5];

/** `count` tables that each seat so many people and bots. */
export interface Tables {
  count: number;
  people: number;
  bots: number;
}

export function toSeat(members: Member[]): number {
  return members.filter(({ gone }) => !gone).length;
}

/** How the room will seat its people: at as few tables as hold them, shared out evenly. */
export function seating(members: Member[], seats: number | null | undefined, sameDeal: boolean): Tables[] {
  const people = toSeat(members);
  const count = Math.ceil(people / (seats ?? MOST_SEATS));
  const fewer = Math.floor(people / count);
  const fuller = people - fewer * count;
  const seatsFor = (seated: number): number =>
    seats ?? Math.max(FEWEST_SEATS, sameDeal ? Math.ceil(people / count) : seated);
  return [
    { count: fuller, people: fewer + 1 },
    { count: count - fuller, people: fewer },
  ]
    .filter((tables) => tables.count > 0)
    .map((tables) => ({ ...tables, bots: seatsFor(tables.people) - tables.people }));
}

export function describe({ t }: Words, plan: Tables[], members: Member[]): string {
  if (plan.length === 0) return t("projector.seating.nobody");
  const parts = plan.map(({ count, people, bots }) =>
    t(bots > 0 ? "projector.seating.mixed" : "projector.seating", {
      count,
      people: t("projector.seating.people", { count: people }),
      bots: t("projector.seating.bots", { count: bots }),
    }),
  );
  const gone = members.length - toSeat(members);
  const tables = t("projector.seating.all", { tables: parts.join("; ") });
  return gone > 0 ? `${tables} ${t("projector.seating.away", { count: gone })}` : tables;
}
