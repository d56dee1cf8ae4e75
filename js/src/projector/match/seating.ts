import type { Words } from "../../kit/words";

export const FEWEST_SEATS = 3;
const MOST_SEATS = 5;
export const TABLE_SIZES = [3, 4, 5];

/** `count` tables that each seat so many people and bots. */
export interface Tables {
  count: number;
  people: number;
  bots: number;
}

/** How the room will seat `people`: at as few tables as hold them, shared out evenly. */
export function seating(people: number, seats: number | null | undefined, sameDeal: boolean): Tables[] {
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

export function describe({ t }: Words, plan: Tables[]): string {
  if (plan.length === 0) return t("projector.seating.nobody");
  const parts = plan.map(({ count, people, bots }) =>
    t(bots > 0 ? "projector.seating.mixed" : "projector.seating", {
      count,
      people: t("projector.seating.people", { count: people }),
      bots: t("projector.seating.bots", { count: bots }),
    }),
  );
  return `${parts.join("; ")}.`;
}
