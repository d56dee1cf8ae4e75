// A student's screen in a room, as far as its sentences need one.
import { locales } from "../locales.mjs";
import type { Scene } from "../src/classroom/play";
import { textFor } from "../src/classroom/text";
import { Words } from "../src/kit/words";
import type { Entry, ExperimentSnapshot, GroupSale, InRoom, Sale, Treatment } from "../src/wire/classroom";

const draws = [{ low: 0, high: 100 }];

export const MARKETS = {
  private: { kind: "private", draws },
  cost: { kind: "cost", draws },
  wallet: { kind: "wallet", draws },
  common: { kind: "common", low: 0, high: 100, noise: 10 },
} satisfies Record<string, Treatment["market"]>;

export interface Setting {
  language?: string;
  terms?: Partial<Treatment>;
  sale?: Partial<Sale>;
  group?: Partial<GroupSale>;
  room?: Partial<InRoom>;
  /** With these the round has ended. */
  entries?: Partial<Entry>[];
}

export function sceneOf({ language = "en", ...setting }: Setting): {
  scene: Scene;
  sale: Sale;
  group: GroupSale;
} {
  const terms: Treatment = {
    ...{
      format: "first-price",
      rounds: 3,
      bidders: 3,
      reserve: 0,
      decimals: 1,
      step: 1,
      units: 1,
      demand: 1,
    },
    market: MARKETS.private,
    ...setting.terms,
  };
  const ledger = (setting.entries ?? []).map((entry, index) => ({
    ...{ treatment: 1, round: 1, unit: index + 1, signal: 60, value: 60, bid: 40, price: 45 },
    ...{ won: false, profit: 0, absent: false, ...entry },
  }));
  const result = setting.entries && { winner: 0, tied: false, awards: [] };
  const sale: Sale = {
    seat: 1,
    signal: 60,
    least: 0.1,
    doubtful: 120,
    bids: [null, null, null],
    result,
    ...setting.sale,
  };
  const group: GroupSale = { signals: [60], most: 1000, prices: [], robots: [], ...setting.group };
  const snapshot: ExperimentSnapshot = {
    ...{ kind: "experiment", token: 1, name: "Ada", treatment: 1, round: 1, painting: "", watched: true },
    ...{ phase: result ? "result" : "bid", treatments: [terms], ledger, sale },
    room: {
      id: 1,
      groups: "strangers",
      paused: false,
      asked: true,
      allowance: 0.5,
      sale: group,
      ...setting.room,
    },
  };
  return { scene: { ...textFor(new Words(language, locales), terms, true), snapshot, terms }, sale, group };
}
