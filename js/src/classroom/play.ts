import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Without } from "../kit/link";
import type { ExperimentSnapshot, Intent, Sale, Treatment } from "../wire/classroom";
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
}

export const PlayContext = createContext<Play | null>(null);

export function usePlay(): Play {
  const play = useContext(PlayContext);
  if (!play) throw new Error("Rendered outside an experiment");
  return play;
}

export function bidderName({ t }: Text, sale: Sale, seat: number): string {
  return seat === sale.seat ? t("lab.you") : t("lab.robot", { number: seat < sale.seat ? seat + 1 : seat });
}
