import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import type { Sale, Treatment } from "../../wire/classroom";
import { pass, placeBid, usePlay } from "../play";
import { question, stakes } from "../sentences/asking";
import { signalsOf } from "../sentences/card";
import { AmountField, Complaint, useAmount } from "./fields";
import { mostOf, submitBids } from "./submitting";

/** The class of the thing that holds a written bid. */
export function holderOf({ format }: Treatment): string {
  return format === "once-around" ? "paddle" : format === "all-pay" ? "pot" : "envelope";
}

interface Props {
  sale: Sale;
  fields: string[];
  note: string;
  children: ComponentChildren;
}

function BidForm({ sale, fields, note, children }: Props): JSX.Element {
  const play = usePlay();
  const { t, terms, complaint } = play;
  const { format, demand } = terms;
  const submit = (): void => submitBids(play, sale, fields, (amounts) => placeBid(play, amounts));
  const hand = format === "all-pay" ? "lab.stake" : demand > 1 ? "lab.seal.several" : "lab.seal";
  return (
    <div class="moment">
      <h3>{question(play, sale)}</h3>
      <div class="prop">{children}</div>
      <div class="notes">
        {!complaint && <p class="soft">{note}</p>}
        <Complaint />
      </div>
      <div class="actions">
        <Button name="bid" look="main" onClick={submit}>
          {t(format === "once-around" ? "lab.bid" : hand)}
        </Button>
        <Button name="pass" shortcut="P" onClick={() => pass(play)}>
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

/** A bid in an envelope, in the pot or on a paddle. */
export function WrittenBid({ sale }: { sale: Sale }): JSX.Element {
  const play = usePlay();
  const { t, terms } = play;
  const amount = useAmount();
  function step(direction: number): void {
    const first = terms.format === "once-around" ? sale.least : sale.signal;
    const next = amount.value == null ? first : amount.value + direction * terms.step;
    amount.type(play.short(Math.min(Math.max(next, sale.least), mostOf(play))));
  }
  return (
    <BidForm sale={sale} fields={[amount.typed]} note={stakes(play, sale, amount.value)}>
      <Button name="less" label={t("lab.less")} shortcut="-" repeats onClick={() => step(-1)}>
        −
      </Button>
      <div class={holderOf(terms)}>
        <AmountField amount={amount} label={t("lab.yourBid")} primary enter="bid" />
      </div>
      <Button name="more" label={t("lab.more")} shortcut="+" repeats onClick={() => step(1)}>
        +
      </Button>
    </BidForm>
  );
}

/** A bid for each unit that the student wants. */
export function WrittenBids({ sale }: { sale: Sale }): JSX.Element {
  const play = usePlay();
  const { t, money, complain } = play;
  const signals = signalsOf(play, sale);
  const [fields, setFields] = useState(signals.map(() => ""));
  function type(unit: number, typed: string): void {
    setFields((old) => old.with(unit, typed));
    complain("");
  }
  return (
    <BidForm sale={sale} fields={fields} note={t("lab.stakes.several")}>
      <div class="slip">
        {signals.map((signal, unit) => (
          <AmountField
            key={unit}
            amount={{ typed: fields[unit] ?? "", type: (typed) => type(unit, typed) }}
            label={t("lab.unit", { number: unit + 1, value: money(signal) })}
            primary={unit === 0}
            enter={unit === signals.length - 1 ? "bid" : undefined}
          />
        ))}
      </div>
    </BidForm>
  );
}
