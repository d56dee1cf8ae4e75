import type { JSX } from "preact";
import { Button } from "../kit/Button";
import type { Sale } from "../wire/classroom";
import { AmountField, Complaint, useAmount } from "./fields";
import { type Play, usePlay } from "./play";
import { question, reserveRule } from "./sentences";

/** What a bid stands to win or lose, so that nobody has to do sums. */
function stakes(play: Play, sale: Sale, bid: number | null): string {
  const { t, signed, terms } = play;
  if (!bid || terms.rule) return reserveRule(play, terms);
  if (terms.format === "second-price") return t("lab.stakes.second", { bid });
  const known = terms.market.kind === "private";
  const win = known
    ? t("lab.stakes.win", { profit: signed(sale.signal - bid) })
    : t("lab.stakes.blind", { bid });
  return terms.format === "all-pay" ? `${win} ${t("lab.stakes.lose", { profit: signed(-bid) })}` : win;
}

/** A bid in an envelope, in the pot or on a paddle. */
export function WrittenBid({ sale }: { sale: Sale }): JSX.Element {
  const play = usePlay();
  const { t, act, terms, complain, complaint } = play;
  const amount = useAmount();
  const open = terms.format === "once-around";
  function submit(): void {
    if (amount.value == null) complain(t("lab.refused.number", { example: 12.5 * terms.step }));
    else act({ type: "bid", amount: amount.value });
  }
  function step(direction: number): void {
    const first = open ? sale.least : sale.signal;
    const next = amount.value == null ? first : amount.value + direction * terms.step;
    amount.type(play.short(Math.max(next, sale.least)));
  }
  return (
    <div class="moment">
      <h3>{question(play, sale)}</h3>
      <div class="prop">
        <Button name="less" label={t("lab.less")} shortcut="-" repeats onClick={() => step(-1)}>
          −
        </Button>
        <div class={open ? "paddle" : terms.format === "all-pay" ? "pot" : "envelope"}>
          <AmountField amount={amount} label={t("lab.yourBid")} primary enter="bid" />
        </div>
        <Button name="more" label={t("lab.more")} shortcut="+" repeats onClick={() => step(1)}>
          +
        </Button>
      </div>
      <div class="notes">
        {!complaint && <p class="soft">{stakes(play, sale, amount.value)}</p>}
        <Complaint />
      </div>
      <div class="actions">
        <Button name="bid" look="main" onClick={submit}>
          {t(open ? "lab.bid" : terms.format === "all-pay" ? "lab.stake" : "lab.seal")}
        </Button>
        <Button name="pass" shortcut="P" onClick={() => act({ type: "pass" })}>
          {t("lab.pass")}
        </Button>
        {terms.rule && (
          <Button name="rule" onClick={play.showRules}>
            {t("lab.rules.show")}
          </Button>
        )}
      </div>
    </div>
  );
}

export function PostedSale({ sale, price }: { sale: Sale; price: number }): JSX.Element {
  const play = usePlay();
  const { t, act, money } = play;
  return (
    // Neither button takes the focus: an Enter too many must not buy a painting.
    <div class="moment" data-primary="" tabIndex={-1}>
      <h3>{question(play, sale)}</h3>
      <div class="prop">
        <div class="tag">
          <span>{t("lab.price")}</span>
          <b>{money(price)}</b>
        </div>
      </div>
      <div class="notes">
        <p class="soft">{stakes(play, sale, price)}</p>
      </div>
      <div class="actions">
        <Button name="buy" look="main" shortcut="B" onClick={() => act({ type: "bid" })}>
          {t("lab.buy")}
        </Button>
        <Button name="pass" shortcut="P" onClick={() => act({ type: "pass" })}>
          {t("lab.decline")}
        </Button>
      </div>
    </div>
  );
}
