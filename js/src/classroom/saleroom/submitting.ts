// What a typed amount goes through before it is sent.
import type { Sale } from "../../wire/classroom";
import { parseAmount } from "../amounts";
import type { Play, Scene } from "../play";

/** As the host will round it; null if it is no amount. */
export function amountIn({ language, terms }: Scene, typed: string): number | null {
  const amount = parseAmount(typed, language);
  return amount == null ? null : Number(amount.toFixed(terms.decimals));
}

/** Only a room says beforehand what the highest bid is. */
export function mostOf({ snapshot }: Scene): number {
  return snapshot.room?.sale?.most ?? Number.POSITIVE_INFINITY;
}

/** Why this cannot be a bid. Only a plain 0 passes, and not where it would be the best offer. */
function faultOf(scene: Scene, sale: Sale, typed: string): string | undefined {
  const { t, terms, language } = scene;
  const amount = amountIn(scene, typed);
  const most = mostOf(scene);
  if (amount == null) return t("lab.refused.number", { example: 12.5 * terms.step });
  if (parseAmount(typed, language) === 0 && terms.market.kind !== "cost") return undefined;
  if (amount < sale.least) return t("lab.refused.low", { amount: sale.least });
  return amount > most ? t("lab.refused.high", { amount: most }) : undefined;
}

function isDoubtful({ terms }: Scene, { doubtful }: Sale, amount: number): boolean {
  return amount > 0 && (terms.market.kind === "cost" ? amount < doubtful : amount > doubtful);
}

/** Complains, asks, or sends. Of several fields, an empty one is a pass. A `meant` amount is not asked about. */
export function submitBids(
  play: Play,
  sale: Sale,
  fields: string[],
  send: (amounts: number[]) => void,
  meant?: number | null,
): void {
  const filled = fields.filter((typed) => typed.trim());
  const fault = (filled.length > 0 ? filled : fields)
    .map((typed) => faultOf(play, sale, typed))
    .find(Boolean);
  const amounts = fields.map((typed) => amountIn(play, typed) ?? 0);
  const far = amounts.find((amount) => amount !== meant && isDoubtful(play, sale, amount));
  if (fault) play.complain(fault);
  else if (far) play.doubt({ amount: far, onConfirm: () => send(amounts) });
  else send(amounts);
}

/** The same for a clock's limit, which may be left empty, and may be the one that is `set` already. */
export function submitLimit(
  play: Play,
  sale: Sale,
  typed: string,
  send: (limit: number | null) => void,
  set?: number | null,
): void {
  if (!typed.trim()) send(null);
  else if (amountIn(play, typed) === 0) play.complain(play.t("lab.refused.low", { amount: sale.least }));
  else submitBids(play, sale, [typed], ([limit = null]) => send(limit), set);
}
