import { useState } from "preact/hooks";
import { useKit } from "../../kit/context";
import type { Without } from "../../kit/link";
import type { Phrase } from "../../wire/messages";
import type { Intent, Person } from "../../wire/table";
import { readAmount } from "../amount";

export type Answer = Without<Intent, "seat" | "token">;

export interface Asking {
  /** The kernel's last refusal, or ours. */
  refusal: Phrase | null;
  refuse: (message: Phrase | null) => void;
  /** Sends an intent for a person, and says whether it was followed. */
  send: (person: Person, intent: Answer) => Promise<boolean>;
}

export function useAsking(): Asking {
  const { link } = useKit();
  const [refusal, refuse] = useState<Phrase | null>(null);
  async function send({ seat, token }: Person, intent: Answer): Promise<boolean> {
    const { refused } = await link.send({ ...intent, seat, token });
    // A stale click is the second half of one that worked: there is nothing to say.
    if (refused?.key !== "refused.stale") refuse(refused ?? null);
    return !refused;
  }
  return { refusal, refuse, send };
}

export interface Draft {
  text: string;
  /** What the text means, if it means an amount. */
  amount: number | null;
  /** What is wrong with what has been typed. */
  problem: Phrase | null;
  lowest: number;
  highest: number;
  type: (text: string) => void;
  /** Sends the amount, or says in place why not. */
  submit: (person: Person, intent: (amount: number) => Answer) => Promise<void>;
}

interface Bounds {
  lowest: number;
  /** The money of the seat on screen; null where it is not ours to know. */
  money: number | null;
  /** Shown until the person types or steps; it follows the bidding. */
  suggested: number | null;
}

/** The amount being entered. Once touched it is the person's own, and nobody else's bid changes it. */
export function useDraft(asking: Asking, { lowest, money, suggested }: Bounds): Draft {
  const { words } = useKit();
  const [typed, setTyped] = useState<string | null>(null);
  const text = typed ?? (suggested == null ? "" : words.number(suggested));
  const reading = readAmount(text);
  const amount = "amount" in reading ? reading.amount : null;
  let fault: Phrase | null = "problem" in reading ? { key: `amount.${reading.problem}` } : null;
  if (amount != null && money != null && amount > money)
    fault = { key: "refused.too-much", facts: { money } };
  else if (amount != null && amount < lowest) fault = { key: "refused.too-low", facts: { lowest } };
  return {
    text,
    amount,
    problem: text === "" ? null : fault,
    lowest,
    highest: money ?? Number.POSITIVE_INFINITY,
    type(text) {
      setTyped(text);
      asking.refuse(null);
    },
    async submit(person, intent) {
      if (fault || amount == null) return asking.refuse(typed ? null : fault);
      // What was typed while the bid was on its way stays.
      if (await asking.send(person, intent(amount))) setTyped((now) => (now === typed ? null : now));
    },
  };
}
