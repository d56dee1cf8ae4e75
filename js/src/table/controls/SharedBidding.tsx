import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { useKit } from "../../kit/context";
import type { Lot, Person } from "../../wire/table";
import { STEP } from "../amount";
import { useScene } from "../scene";
import { AmountField, Prompt } from "./AmountField";
import { type Asking, type Draft, useAsking, useDraft, useRaisedHand } from "./asking";

interface Props {
  lot: Lot;
  people: Person[];
  /** Those who may bid, among them whoever is out but has not passed yet. */
  toAct: number[];
}

/** An open auction among several people at one screen, on the spectator's view. */
export function SharedBidding({ lot, people, toAct, shouting }: Props & { shouting: boolean }): JSX.Element {
  const { words, link } = useKit();
  const { t } = words;
  const asking = useAsking(lot.highBid);
  const lowest = lot.highBid + STEP;
  const draft = useDraft(asking, { lowest, suggested: lowest, money: null });
  const Bidding = shouting ? Shouting : Paddles;
  return (
    <>
      <Prompt
        text={t(shouting ? "shared.shout" : "shared.paddles", { amount: draft.amount ?? "…" })}
        problem={asking.refusal ?? draft.problem}
      />
      <div class="actions">
        <AmountField draft={draft} enter={shouting ? "hammer" : undefined} />
        <Button
          name="shouting"
          look="quiet"
          onClick={() => link.send({ type: "switch", name: "shouting", on: !shouting })}
        >
          {t(shouting ? "shared.toPaddles" : "shared.toShouting")}
        </Button>
      </div>
      <Bidding lot={lot} people={people} toAct={toAct} asking={asking} draft={draft} />
    </>
  );
}

function Paddles({
  lot,
  people,
  toAct,
  asking,
  draft,
}: Props & { asking: Asking; draft: Draft }): JSX.Element {
  const botsToAct = toAct.some((other) => people.every(({ seat }) => seat !== other));
  const raisedHand = useRaisedHand(asking, lot, botsToAct);
  const { tell } = useScene();
  const { t, number } = useKit().words;
  return (
    <div class="paddles">
      {people.map((person, index) => {
        const { seat, limit } = person;
        const name = tell.name(seat, 10);
        return (
          <div key={seat} class="paddle" data-seat={seat}>
            <Button
              name="bid"
              look="main"
              primary={index === 0}
              off={!toAct.includes(seat) || limit === 0}
              {...raisedHand}
              onClick={() => draft.submit(person, (amount) => ({ type: "move", verb: "bid", amount }))}
            >
              <bdi>{name}</bdi> <small>{draft.amount == null ? "…" : number(draft.amount)}</small>
            </Button>
            <Button
              name="out"
              icon="close"
              label={t("shared.out", { name })}
              pressed={limit === 0}
              onClick={() => asking.send(person, { type: "order", limit: limit === 0 ? null : 0 })}
            />
          </div>
        );
      })}
    </div>
  );
}

/** Nothing is sent until it is plain who bid last, and a typed bid is never dropped. */
function Shouting({
  lot,
  people,
  toAct,
  asking,
  draft,
}: Props & { asking: Asking; draft: Draft }): JSX.Element {
  const { tell } = useScene();
  const { t } = useKit().words;
  const [chosen, choose] = useState<number>();
  const able = people.filter(({ seat }) => toAct.includes(seat));
  const [first] = able;
  const bidder = able.length === 1 ? first : able.find(({ seat }) => seat === chosen);

  async function hammer(): Promise<void> {
    if (!bidder) asking.refuse({ key: "shared.who" });
    else if (await draft.submit(bidder, (amount) => ({ type: "hammer", amount }))) choose(undefined);
  }

  function noMoreBids(): void {
    if (draft.isOwn) asking.refuse({ key: "shared.unsent", facts: { amount: draft.amount ?? draft.text } });
    else if (first) void asking.send(first, { type: "hammer", answers: lot.highBid });
  }

  return (
    <div class="actions">
      <select
        name="bidder"
        aria-label={t("shared.bidder")}
        data-enter="hammer"
        value={bidder?.seat ?? ""}
        onChange={({ currentTarget: { value } }) => {
          choose(Number(value));
          asking.refuse(null);
        }}
      >
        <option value="" disabled>
          {t("shared.bidder.none")}
        </option>
        {able.map(({ seat }) => (
          <option key={seat} value={seat}>
            {tell.name(seat, 12)}
          </option>
        ))}
      </select>
      <Button name="hammer" look="main" icon="hammer" primary shortcut="B" off={!first} onClick={hammer}>
        {t("shared.hammer", { amount: draft.amount ?? "…" })}
      </Button>
      <Button name="pass" shortcut="P" off={!first} onClick={noMoreBids}>
        {t("shared.noMore")}
      </Button>
    </div>
  );
}
