import type { Entry, ExperimentSnapshot } from "../wire/classroom";

/** How a round ended for the student, over all its units or sales. */
export interface Outcome {
  /** The line that tells most: the first that won, else the last. */
  entry: Entry;
  won: Entry[];
  absent: boolean;
  profit: number;
}

export function totalProfit(entries: Entry[]): number {
  return Number(entries.reduce((sum, { profit }) => sum + profit, 0).toFixed(9));
}

/** What a robot wins in an absent student's seat is not theirs. */
export function isWon({ won, absent }: Entry): boolean {
  return won && !absent;
}

/** Null until the round on screen has ended. */
export function outcomeOf({ sale, ledger, treatment, round }: ExperimentSnapshot): Outcome | null {
  const entries = ledger.filter((entry) => entry.treatment === treatment && entry.round === round);
  const won = entries.filter(isWon);
  const entry = won[0] ?? entries.at(-1);
  if (!sale?.result || !entry) return null;
  return { entry, won, absent: entry.absent, profit: totalProfit(entries) };
}
