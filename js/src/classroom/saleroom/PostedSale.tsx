import type { JSX } from "preact";
import { Button } from "../../kit/Button";
import type { Sale } from "../../wire/classroom";
import { pass, placeBid, usePlay } from "../play";
import { question, stakes } from "../sentences/asking";
import { Complaint } from "./fields";

export function PriceTag({ price }: { price: number }): JSX.Element {
  const { t, money } = usePlay();
  return (
    <div class="tag">
      <span>{t("lab.price")}</span>
      <b>{money(price)}</b>
    </div>
  );
}

export function PostedSale({ sale, price }: { sale: Sale; price: number }): JSX.Element {
  const play = usePlay();
  const { t, complaint } = play;
  return (
    // Neither button takes the focus: an Enter too many must not buy a painting.
    <div class="moment" data-primary="" tabIndex={-1}>
      <h3>{question(play, sale)}</h3>
      <div class="prop">
        <PriceTag price={price} />
      </div>
      <div class="notes">
        {!complaint && <p class="soft">{stakes(play, sale, price)}</p>}
        <Complaint />
      </div>
      <div class="actions">
        <Button name="buy" look="main" shortcut="B" onClick={() => placeBid(play, [price])}>
          {t("lab.buy")}
        </Button>
        <Button name="pass" shortcut="P" onClick={() => pass(play)}>
          {t("lab.decline")}
        </Button>
      </div>
    </div>
  );
}
