import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { useKit } from "../../kit/context";
import type { Lot, Person } from "../../wire/table";
import { STEP } from "../amount";
import { useBoard } from "../scene";
import { AmountField, Prompt } from "./AmountField";
import { useAsking, useDraft, useRaisedHand } from "./asking";

/** An open auction with one person at the screen. The controls stay put while others bid. */
export function OpenBidding({
  lot,
  person,
  toAct,
}: {
  lot: Lot;
  person: Person;
  toAct: number[];
}): JSX.Element {
  const board = useBoard();
  const { words, link, outer } = useKit();
  const { t } = words;
  const asking = useAsking(lot.highBid);
  const [askedForLimit, askForLimit] = useState(false);
  const lowest = lot.highBid + STEP;
  const draft = useDraft(asking, {
    lowest,
    suggested: askedForLimit ? null : lowest,
    money: board.seats[person.seat]?.money ?? null,
  });
  const asked = toAct.includes(person.seat);
  const leads = lot.highBidder === person.seat;
  const { limit, outbid } = person;
  const raisedHand = useRaisedHand(asking, lot, asked && limit == null && toAct.length > 1);
  const amount = draft.amount ?? "…";
  const order = (limit: number | null): unknown => asking.send(person, { type: "order", limit });
  useEffect(() => {
    if (!askedForLimit) return;
    link.tell({ type: "typing" });
    outer.shadowRoot?.querySelector<HTMLElement>("[data-digits]")?.focus({ preventScroll: true });
  }, [askedForLimit]);

  /** The next bid is no limit that anybody wants, so with no amount of the person's own this asks for one. */
  async function bidForMe(): Promise<void> {
    if (!draft.isOwn && !askedForLimit) askForLimit(true);
    else if (await draft.submit(person, (limit) => ({ type: "order", limit }))) askForLimit(false);
  }

  let prompt = t(
    leads
      ? "open.leading"
      : lot.auctioneer === person.seat && asked
        ? "ask.own"
        : asked
          ? "open.ask"
          : "open.passed",
  );
  if (askedForLimit) prompt = t("open.howFar");
  else if (limit != null) prompt = limit ? t("open.proxy", { limit }) : t("open.out");
  else if (outbid != null && asked) prompt = t("open.outbid", { limit: outbid });

  return (
    <>
      <Prompt text={prompt} problem={asking.refusal ?? draft.problem} />
      <div class="actions">
        <AmountField draft={draft} enter={askedForLimit ? "proxy" : "bid"} />
        {askedForLimit ? (
          <Button name="proxy" look="main" primary shortcut="M" onClick={bidForMe}>
            {t("open.limit", { amount })}
          </Button>
        ) : (
          <Button
            name="bid"
            look="main"
            primary
            shortcut="B"
            off={!asked}
            {...raisedHand}
            onClick={() => draft.submit(person, (amount) => ({ type: "move", verb: "bid", amount }))}
          >
            {t("do.bid", { amount })}
          </Button>
        )}
      </div>
      <div class="actions">
        {askedForLimit ? (
          <Button
            name="no-proxy"
            shortcut="Escape"
            onClick={() => {
              askForLimit(false);
              draft.clear();
            }}
          >
            {t("cancel")}
          </Button>
        ) : limit && !draft.isOwn ? (
          <Button name="stop-proxy" pressed shortcut="M" onClick={() => order(null)}>
            {t("open.stop")}
          </Button>
        ) : (
          <Button name="proxy" shortcut="M" onClick={bidForMe}>
            {draft.isOwn ? t("open.upTo", { amount }) : t("open.forMe")}
          </Button>
        )}
        <Button
          name="pass"
          shortcut="P"
          off={!asked}
          onClick={() => asking.send(person, { type: "move", verb: "pass", answers: lot.highBid })}
        >
          {t("do.pass")}
        </Button>
        <Button name="out" shortcut="O" pressed={limit === 0} onClick={() => order(limit === 0 ? null : 0)}>
          {t(limit === 0 ? "open.backIn" : "open.goOut")}
        </Button>
      </div>
    </>
  );
}
