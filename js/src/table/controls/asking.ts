import { useEffect, useState } from "preact/hooks";
import { useKit } from "../../kit/context";
import type { Without } from "../../kit/link";
import type { Phrase } from "../../wire/messages";
import type { Intent, Lot, Person } from "../../wire/table";
import { readAmount, STEP } from "../amount";

export type Answer = Without<Intent, "seat" | "token">;

export interface Asking {
  /** The kernel's last refusal, or ours. */
  refusal: Phrase | null;
  refuse: (message: Phrase | null) => void;
  /** Sends an intent for a person, and says whether it was followed. */
  send: (person: Person, intent: Answer) => Promise<boolean>;
}

/** A refusal is about the bid that stood, `highBid`, and goes with it. */
export function useAsking(highBid = 0): Asking {
  const { link } = useKit();
  const [said, say] = useState<{ refusal: Phrase | null; about: number }>();
  const refusal = said && said.about >= highBid ? said.refusal : null;
  const refuse = (refusal: Phrase | null): void =>
    say({ refusal, about: Math.max(highBid, Number(refusal?.facts?.high_bid ?? 0)) });
  async function send({ seat, token }: Person, intent: Answer): Promise<boolean> {
    const { refused } = await link.send({ ...intent, seat, token });
    // A stale click is the second half of one that worked: there is nothing to say.
    if (refused?.key !== "refused.stale") refuse(refused ?? null);
    return !refused;
  }
  return { refusal, refuse, send };
}

/**
 * For a button that bids the next amount in an open auction. While the pointer is on it, or after a press that
 * came too late, the bots let each price stand long enough to be read and answered.
 */
export function useRaisedHand(
  asking: Asking,
  { highBid }: Lot,
  contested: boolean,
): { onHover: (over: boolean) => void; onLate: () => void } {
  const { link } = useKit();
  const [over, onHover] = useState(false);
  useEffect(() => {
    if (over && contested) link.tell({ type: "typing" });
  }, [over, contested, highBid]);
  function onLate(): void {
    link.tell({ type: "typing" });
    if (highBid > 0) asking.refuse({ key: "refused.new-bid", facts: { high_bid: highBid } });
  }
  return { onHover, onLate };
}

export interface Draft {
  text: string;
  /** What the text means, if it means an amount. */
  amount: number | null;
  /** Whether the person has typed or stepped it; else it is the suggested amount, or empty. */
  isOwn: boolean;
  /** What is wrong with what has been typed. */
  problem: Phrase | null;
  type: (text: string) => void;
  /** Adds to the amount, as far as is allowed. */
  step: (by: number) => void;
  clear: () => void;
  /** Sends the amount and says whether that was followed; or says in place why not. */
  submit: (person: Person, intent: (amount: number) => Answer) => Promise<boolean>;
}

interface Bounds {
  lowest: number;
  /** The money of the seat on screen; null where it is not ours to know. */
  money: number | null;
  /** Shown until the person types or steps; it follows the bidding. */
  suggested: number | null;
}

/** The amount being entered. No bid changes what is typed. A stepped amount holds until the bidding passes it. */
export function useDraft(asking: Asking, { lowest, money, suggested }: Bounds): Draft {
  const { words } = useKit();
  const [entered, setEntered] = useState<string | number | null>(null);
  const own = typeof entered === "number" && entered < lowest ? null : entered;
  const shown = own ?? suggested ?? "";
  const text = typeof shown === "number" ? words.number(shown) : shown;
  const reading = readAmount(text);
  const amount = "amount" in reading ? reading.amount : null;
  const tooLow = amount != null && amount < lowest;
  let fault: Phrase | null = "problem" in reading ? { key: `amount.${reading.problem}` } : null;
  if (amount != null && money != null && amount > money)
    fault = { key: "refused.too-much", facts: { money } };
  else if (tooLow) fault = { key: "refused.too-low", facts: { lowest } };
  function enter(value: typeof entered): void {
    setEntered(value);
    asking.refuse(null);
  }
  return {
    text,
    amount,
    isOwn: own != null && text !== "",
    problem: own == null || text === "" ? null : fault,
    type: enter,
    step(by) {
      const wanted = Math.max(amount ?? 0, lowest - STEP) + by;
      enter(Math.max(lowest, Math.min(wanted, money ?? wanted)));
    },
    clear: () => enter(null),
    async submit(person, intent) {
      if (fault || amount == null) {
        if (tooLow) setEntered(null);
        asking.refuse(fault);
        return false;
      }
      const followed = await asking.send(person, intent(amount));
      // What was typed while the bid was on its way stays.
      if (followed) setEntered((now) => (now === entered ? null : now));
      return followed;
    },
  };
}
