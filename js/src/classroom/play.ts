import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Without } from "../kit/link";
import type { ExperimentSnapshot, Intent, Rule, Sale, Treatment } from "../wire/classroom";
import type { Text } from "./text";

/** What every part of an experiment's screen needs. */
export interface Play extends Text {
  snapshot: ExperimentSnapshot;
  terms: Treatment;
  /** Sends an intent for the phase on screen. */
  act: (intent: Without<Intent, "token">) => void;
  /** Why the last intent or entry was not followed. */
  complaint: string;
  complain: (text: string) => void;
  showRules: () => void;
}

export const PlayContext = createContext<Play | null>(null);

export function usePlay(): Play {
  const play = useContext(PlayContext);
  if (!play) throw new Error("Rendered outside an experiment");
  return play;
}

export function formatName({ t }: Text, { format, rule }: Treatment): string {
  if (rule?.threshold != null) return t("lab.format.optimal");
  return rule?.name || t(`lab.format.${format}`);
}

/** Whether the prizes have sizes, and are not each a copy of the painting. */
export function hasSizes(rule: Rule | null | undefined): boolean {
  return rule?.prizes.some((prize) => prize !== 1) ?? false;
}

export function bidderName({ t }: Text, sale: Pick<Sale, "seat">, seat: number): string {
  return seat === sale.seat ? t("lab.you") : t("lab.robot", { number: seat < sale.seat ? seat + 1 : seat });
}
