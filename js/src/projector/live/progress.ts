// Where a running experiment stands, and what its main button does next.
import type { Text } from "../../classroom/text";
import type { Key } from "../../kit/words";
import type { LiveState } from "../../wire/live";
import { hasClock, termsOf } from "./terms";

/** What is waited for: `done` of `all`. */
export interface Count {
  of: "rules" | "bid" | "enter" | "clock" | "clocks" | "groups" | "result";
  done: number;
  all: number;
}

/** Where groups bid in several goes, each at its own pace, a count of the students would say little. */
export function countOf(live: LiveState): Count {
  const { students, answered, groups, finished, clocks, left } = live.turnout;
  const terms = termsOf(live, live.treatment);
  const people = { done: answered, all: students };
  const auctions = { done: finished, all: groups };
  if (live.phase !== "bid") return { of: live.phase, ...people };
  if (hasClock(terms) && (left != null || clocks === 0)) return { of: "enter", ...people };
  if (hasClock(terms)) return { of: groups > 1 ? "clocks" : "clock", ...auctions };
  return terms.series === "sale" && groups > 1 ? { of: "groups", ...auctions } : { of: "bid", ...people };
}

/** A headline, and the rest of its sentence. */
export function countInWords({ t }: Pick<Text, "t">, { of, done, all }: Count): [string, string] {
  return [t(of === "clock" ? "live.clock" : "live.count", { done, all }), t(`live.count.${of}`)];
}

export function stepOf({ t }: Pick<Text, "t">, live: LiveState): string {
  const { rounds } = termsOf(live, live.treatment);
  return live.phase === "rules"
    ? t("live.rounds", { count: rounds })
    : t("lab.round", { round: live.round, rounds });
}

export function nextStep(live: LiveState): Key {
  const { of } = countOf(live);
  if (of === "rules") return "live.go.begin";
  if (of === "enter") return "live.go.clocks";
  if (of !== "result") return "live.go.close";
  if (live.round < termsOf(live, live.treatment).rounds) return "live.go.round";
  return live.treatment < live.treatments.length ? "live.go.part" : "live.go.finish";
}

export function wasCutShort({ summaries, treatments }: LiveState): boolean {
  return summaries.some(({ rounds }, index) => rounds < (treatments[index]?.rounds ?? 0));
}
