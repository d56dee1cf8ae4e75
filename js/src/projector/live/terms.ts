// A treatment in words, and the amounts that it deals in.
import { formatName } from "../../classroom/play";
import type { Span } from "../../classroom/plot/axes";
import type { Sale } from "../../classroom/plot/reading";
import { type Text, useTextFor } from "../../classroom/text";
import type { Treatment } from "../../wire/classroom";
import type { LiveState } from "../../wire/live";

export function termsOf({ treatments }: LiveState, number: number): Treatment {
  return treatments[number - 1] as Treatment;
}

export function useTerms(live: LiveState, number: number): [Treatment, Text] {
  const terms = termsOf(live, number);
  return [terms, useTextFor(terms, true)];
}

export function saleOf({ format, market, series }: Treatment): Sale {
  return { format, market: market.kind, series };
}

export function hasClock({ format }: Treatment): boolean {
  return format === "english" || format === "dutch";
}

/** Its number is left out if it is the only one. */
export function titleOf(text: Text, live: LiveState, number: number): string {
  const name = formatName(text, termsOf(live, number));
  return live.treatments.length > 1 ? `${number}. ${name}` : name;
}

/** Of the values or costs; in a wallet game, of one wallet. */
export function drawRange({ market }: Treatment): Span {
  const draws = market.kind === "common" ? [market] : market.draws;
  return [Math.min(...draws.map(({ low }) => low)), Math.max(...draws.map(({ high }) => high))];
}

/** What sets it apart from another of its format: "4 bidders · values 0 to 100 · reserve 50". */
export function factsOf({ t }: Text, live: LiveState, number: number): string {
  const terms = termsOf(live, number);
  const { market, bidders, units, demand, price, reserve } = terms;
  const [low, high] = drawRange(terms);
  const isLoose = terms.drawn != null || (market.kind !== "common" && market.draws.some(({ law }) => law));
  const isDealt =
    live.summaries[number - 1]?.rounds ||
    (live.stage === "running" && number === live.treatment && live.phase === "bid");
  return [
    live.groups === "all" && !isDealt ? t("live.facts.all") : t("lab.class.bidders", { bidders }),
    terms.series === "seat" && t("live.facts.unlike"),
    t(`live.facts.${market.kind}`, { range: t(isLoose ? "live.mostly" : "live.interval", { low, high }) }),
    market.kind === "common" && terms.drawn == null && t("live.facts.noise", { noise: market.noise }),
    units > 1 && t("live.facts.units", { count: units }),
    demand > 1 && t("live.facts.demand", { count: demand }),
    price != null && t("lab.class.price", { price }),
    price == null &&
      reserve > 0 &&
      t(market.kind === "cost" ? "live.facts.ceiling" : "lab.class.reserve", { reserve }),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** The numbers of the treatments that have a closed round. */
export function played({ summaries }: LiveState): number[] {
  return summaries.flatMap(({ rounds }, index) => (rounds > 0 ? index + 1 : []));
}

/** The numbers of those in which a student has won a lot of unknown value. */
export function cursed({ summaries }: LiveState): number[] {
  return summaries.flatMap(({ curse }, index) => (curse ? index + 1 : []));
}
