import type { JSX } from "preact";
import { useWords } from "../../kit/context";
import type { Words } from "../../kit/words";
import type { Misstep } from "../../wire/table";
import { useScene } from "../scene";
import type { Telling } from "../telling";

/** What the person did, with the price that stood. */
export function chosen({ move, price, lot }: Misstep, tell: Telling, { t }: Words): string {
  const [card] = lot.slice(-1);
  if (move.kind === "buy") return t("review.buy", { price });
  if (move.kind !== "pass") return tell.action("do", move);
  if (price != null) return t("review.pass", { price });
  return t(card && tell.auctionOf(card) === "sealed" ? "ask.emptyFist" : "do.pass");
}

/** A decision, and the hint that it would have got: the same in the review and in the replay. */
export function MisstepText({ misstep }: { misstep: Misstep }): JSX.Element {
  const { tell } = useScene();
  const words = useWords();
  const { t } = words;
  const { action, reason } = misstep.hint;
  return (
    <p>
      {t("review.chosen", { move: chosen(misstep, tell, words) })}{" "}
      <b>{t("review.better", { better: tell.advice(action) })}</b>{" "}
      <span class="why">{tell.advice(reason)}</span>
    </p>
  );
}

/** The round, and the lot if there was one. */
export function subjectOf({ round, lot }: Misstep, tell: Telling, { t }: Words): string {
  return [t("round", { round }), ...lot.slice(-1).map((card) => tell.card(card))].join(" · ");
}
