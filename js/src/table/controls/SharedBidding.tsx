import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { useKit } from "../../kit/context";
import type { Lot, Person } from "../../wire/table";
import { STEP } from "../amount";
import { useBoard, useScene } from "../scene";
import { AmountField, Prompt } from "./AmountField";
import { type Asking, type Draft, useAsking, useDraft } from "./asking";

interface Props {
  lot: Lot;
  people: Person[];
}

/** An open auction among several people at one screen, on the spectator's view. */
export function SharedBidding({ lot, people, shouting }: Props & { shouting: boolean }): JSX.Element {
  const { words, link } = useKit();
  const { t } = words;
  const asking = useAsking();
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
        <AmountField draft={draft} />
        <Button
          name="shouting"
          look="quiet"
          onClick={() => link.send({ type: "switch", name: "shouting", on: !shouting })}
        >
          {t(shouting ? "shared.toPaddles" : "shared.toShouting")}
        </Button>
      </div>
      <Bidding lot={lot} people={people} asking={asking} draft={draft} />
    </>
  );
}

function Paddles({ people, asking, draft }: Props & { asking: Asking; draft: Draft }): JSX.Element {
  const board = useBoard();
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
              off={!board.toAct.includes(seat)}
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

function Shouting({ lot, people, asking, draft }: Props & { asking: Asking; draft: Draft }): JSX.Element {
  const board = useBoard();
  const { tell } = useScene();
  const { t } = useKit().words;
  const [chosen, choose] = useState<number>();
  const able = people.filter(({ seat }) => board.toAct.includes(seat));
  const bidder = able.find(({ seat }) => seat === chosen) ?? able[0];
  return (
    <div class="actions">
      <select
        name="bidder"
        aria-label={t("shared.bidder")}
        value={bidder?.seat}
        onChange={(event) => choose(Number(event.currentTarget.value))}
      >
        {able.map(({ seat }) => (
          <option key={seat} value={seat}>
            {tell.name(seat, 12)}
          </option>
        ))}
      </select>
      <Button
        name="hammer"
        look="main"
        icon="hammer"
        primary
        shortcut="B"
        off={!bidder}
        onClick={() => bidder && draft.submit(bidder, (amount) => ({ type: "hammer", amount }))}
      >
        {t("shared.hammer", { amount: draft.amount ?? "…" })}
      </Button>
      <Button
        name="pass"
        shortcut="P"
        off={!bidder}
        onClick={() => bidder && asking.send(bidder, { type: "hammer", answers: lot.highBid })}
      >
        {t("shared.noMore")}
      </Button>
    </div>
  );
}
