// The decisions that are put to one person at a time.
import type { JSX } from "preact";
import { Button } from "../../kit/Button";
import { useWords } from "../../kit/context";
import type { HandCard, Lot, Person } from "../../wire/table";
import { STEP } from "../amount";
import { useBoard, useScene } from "../scene";
import { AmountField, Prompt } from "./AmountField";
import { useAsking, useDraft } from "./asking";

interface Props {
  person: Person;
  /** Goes before the question: the person's name, on a shared screen. */
  address: string;
}

const PASS = { type: "move", verb: "pass" } as const;

/** A once-around bid, a sealed bid or a fixed price. */
export function AmountQuestion({ person, address, lot }: Props & { lot: Lot }): JSX.Element {
  const board = useBoard();
  const { t } = useWords();
  const asking = useAsking();
  const kind = lot.auction === "sealed" ? "sealed" : lot.auction === "fixed-price" ? "price" : "once";
  const lowest = kind === "price" ? 0 : lot.highBid + STEP;
  const money = board.seats[person.seat]?.money ?? null;
  const draft = useDraft(asking, { lowest, money, suggested: kind === "once" ? lowest : null });
  const verb = kind === "price" ? "price" : "bid";
  const submit = (): unknown => draft.submit(person, (amount) => ({ type: "move", verb, amount }));
  const ownLot = kind !== "price" && lot.auctioneer === person.seat;
  return (
    <>
      <Prompt
        text={address + t(ownLot ? "ask.own" : `ask.${kind}`)}
        problem={asking.refusal ?? draft.problem}
      />
      <div class="actions">
        <AmountField draft={draft} enter={verb} />
        <Button name={verb} look="main" primary shortcut="B" onClick={submit}>
          {t(`do.${verb}`, { amount: draft.amount ?? "…" })}
        </Button>
      </div>
      {kind !== "price" && (
        <div class="actions">
          <Button name="pass" shortcut="P" onClick={() => asking.send(person, PASS)}>
            {t(kind === "sealed" ? "ask.emptyFist" : "do.pass")}
          </Button>
        </div>
      )}
    </>
  );
}

/** Accept a fixed price, or turn up a mystery card. */
export function YesOrNo({ person, address, verb }: Props & { verb: "buy" | "reveal" }): JSX.Element {
  const board = useBoard();
  const { t } = useWords();
  const asking = useAsking();
  const price = board.lot?.price ?? 0;
  const money = board.seats[person.seat]?.money ?? price;
  const short = price > money ? { key: "refused.cannot-pay", facts: { price, money } } : null;
  return (
    <>
      <Prompt text={address + t(`ask.${verb}`, { count: board.mystery })} problem={asking.refusal ?? short} />
      <div class="actions">
        <Button
          name={verb}
          look="main"
          shortcut="B"
          off={short != null}
          onClick={() => asking.send(person, { type: "move", verb })}
        >
          {verb === "buy" ? t("ask.buyFor", { price }) : t("do.reveal")}
        </Button>
        <Button name="pass" primary shortcut="P" onClick={() => asking.send(person, PASS)}>
          {t("do.pass")}
        </Button>
      </div>
    </>
  );
}

/** Offer a card, or add one to a double. It is picked in the hand, and played here. */
export function CardQuestion({
  person,
  address,
  verb,
  picked,
}: Props & { verb: "offer" | "add"; picked?: HandCard }): JSX.Element {
  const board = useBoard();
  const { tell } = useScene();
  const { t } = useWords();
  const asking = useAsking();
  const able = board.hand.some(({ playable }) => playable);
  const takesOver = verb === "add" && board.lot?.auctioneer !== person.seat;
  const question = !able ? "ask.noMatch" : takesOver ? "ask.takeOver" : (`ask.${verb}` as const);
  const label = !picked
    ? t("ask.pickFirst")
    : picked.ends
      ? t("ends.play")
      : tell.action("do", { kind: verb, seat: person.seat, card: picked.card });
  return (
    <>
      <Prompt text={address + t(question)} problem={asking.refusal} />
      <div class="actions">
        {able && (
          <Button
            name="play-card"
            look="main"
            primary={Boolean(picked)}
            shortcut="B"
            off={!picked}
            onClick={() => asking.send(person, { type: "move", verb, card: picked?.card })}
          >
            {label}
          </Button>
        )}
        {verb === "add" && (
          <Button name="pass" primary={!able} shortcut="P" onClick={() => asking.send(person, PASS)}>
            {t("do.pass")}
          </Button>
        )}
      </div>
    </>
  );
}
