import type { JSX } from "preact";
import { Button } from "../../kit/Button";
import { useWords } from "../../kit/context";
import type { Lot, Person } from "../../wire/table";
import { STEP } from "../amount";
import { useBoard } from "../scene";
import { AmountField, Prompt } from "./AmountField";
import { useAsking, useDraft } from "./asking";

/** An open auction with one person at the screen. The controls stay put while others bid. */
export function OpenBidding({ lot, person }: { lot: Lot; person: Person }): JSX.Element {
  const board = useBoard();
  const { t } = useWords();
  const asking = useAsking();
  const lowest = lot.highBid + STEP;
  const draft = useDraft(asking, {
    lowest,
    suggested: lowest,
    money: board.seats[person.seat]?.money ?? null,
  });
  const asked = board.toAct.includes(person.seat);
  const leads = lot.highBidder === person.seat;
  const { limit, outbid } = person;
  const amount = draft.amount ?? "…";
  const bid = (): unknown =>
    asked && draft.submit(person, (amount) => ({ type: "move", verb: "bid", amount }));
  const order = (limit: number | null): unknown => asking.send(person, { type: "order", limit });

  let prompt = t(
    leads ? "open.leading" : !asked ? "open.passed" : lot.auctioneer === person.seat ? "ask.own" : "open.ask",
  );
  if (limit != null) prompt = limit ? t("open.proxy", { limit }) : t("open.out");
  else if (outbid != null && asked) prompt = t("open.outbid", { limit: outbid });

  return (
    <>
      <Prompt text={prompt} problem={asking.refusal ?? (asked && limit == null ? draft.problem : null)} />
      <div class="actions">
        <AmountField draft={draft} onEnter={bid} />
        <Button name="bid" look="main" primary shortcut="B" off={!asked} onClick={bid}>
          {t("do.bid", { amount })}
        </Button>
      </div>
      <div class="actions">
        {limit ? (
          <Button name="stop-proxy" pressed shortcut="M" onClick={() => order(null)}>
            {t("open.stop")}
          </Button>
        ) : (
          <Button
            name="proxy"
            shortcut="M"
            onClick={() => draft.submit(person, (limit) => ({ type: "order", limit }))}
          >
            {t("open.upTo", { amount })}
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
