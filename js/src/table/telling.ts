import type { Facts, Key, Words } from "../kit/words";
import type { Action, Board, LogLine, Rules, Sale, SeatedBot } from "../wire/table";
import type { Art } from "./art";
import type { Auction, CardId } from "./cards";

const YOU = "You";
const LONGEST_IN_A_SENTENCE = 20;
const graphemes = new Intl.Segmenter();

/** Keeps both ends, because long names often differ only at the last. */
export function shorten(name: string, most: number): string {
  const letters = [...graphemes.segment(name)].map(({ segment }) => segment);
  return letters.length <= most
    ? name
    : `${letters.slice(0, most - 4).join("")}…${letters.slice(-3).join("")}`;
}

export function kindOf({ action, sale }: LogLine): string {
  return action?.kind ?? (sale ? "sold" : "round");
}

/** Puts the game into sentences. The only person at a table is spoken to, with a string's `.you` form. */
export class Telling {
  constructor(
    private readonly words: Words,
    private readonly art: Art,
    private readonly names: string[],
    private readonly rules: Rules,
    private readonly you: number | null,
  ) {}

  fullName(seat: number): string {
    const name = this.names[seat] ?? "";
    return name === YOU ? this.words.t("you") : name;
  }

  name(seat: number, most = LONGEST_IN_A_SENTENCE): string {
    const name = this.fullName(seat);
    if (name.length <= most) return name;
    const firstNames = this.names.map((other) => other.split(" ")[0] ?? "");
    const first = firstNames[seat] ?? "";
    const willDo = first.length > 2 && firstNames.filter((other) => other === first).length === 1;
    return shorten(willDo ? first : name, most);
  }

  /** A sentence about a seat, whose name is `{name}`. */
  of(seat: number, key: Key, facts: Facts = {}): string {
    const spokenTo = seat === this.you || this.names[seat] === YOU;
    const form = spokenTo && this.words.has(`${key}.you`) ? (`${key}.you` as Key) : key;
    return this.words.t(form, { name: this.name(seat), ...facts });
  }

  /** The type that would sell this card: one rule option replaces what is printed. */
  auctionOf(card: CardId): Auction {
    const printed = this.art.painting(card).auction;
    return printed === "double" ? printed : (this.rules.auction ?? printed);
  }

  /** A `flag` follows the artist's name, as it does on the card. */
  card(card: CardId, flag?: string): string {
    const artist = this.art.painting(card).artist.name + (flag ? ` – ${flag}` : "");
    return this.words.t("card", { artist, auction: this.words.t(`auction.${this.auctionOf(card)}`) });
  }

  lot(cards: CardId[]): string {
    return this.words.t("lot", { artist: this.art.painting(cards[0]).artist.name, count: cards.length });
  }

  rule(auction: Auction): string {
    return this.words.t(
      auction === "once-around" ? `rule.once-around.${this.rules.edition}` : `rule.${auction}`,
    );
  }

  runsCounterClockwise(auction: Auction): boolean {
    return auction === "once-around" && this.rules.edition === "blitz";
  }

  /** An action without its subject: in the past (`did`), or as advice (`do`). */
  action(form: "did" | "do", action: Action): string {
    const card = action.card && (form === "do" ? this.card(action.card) : this.lot([action.card]));
    return this.words.t(`${form}.${action.kind}`, { amount: action.amount, card });
  }

  bought(sale: Pick<Sale, "seat" | "amount" | "cards">): string {
    return this.of(sale.seat, sale.amount ? "sale.buys" : "sale.free", {
      amount: sale.amount,
      lot: this.lot(sale.cards),
    });
  }

  paid({ paid }: Sale): string {
    const share = paid.length > 1 ? "sale.share" : "sale.paid";
    const parts = paid.map(({ to, amount }) =>
      to == null ? this.words.t(`${share}.bank`, { amount }) : this.of(to, share, { amount }),
    );
    return parts.join(" ") || this.words.t("sale.unpaid");
  }

  line({ action, sale, round }: LogLine): string {
    if (sale) return `${this.bought(sale)} ${sale.amount ? this.paid(sale) : ""}`.trim();
    if (!action) return this.words.t("log.round", { round });
    return this.of(action.seat, `log.${action.kind}`, {
      amount: action.amount,
      card: action.card && this.card(action.card),
    });
  }

  /** Whose move it is. */
  waiting({ toAct, decision }: Board): string {
    const [first] = toAct;
    if (first == null || !decision) return this.words.t("status.over");
    if (this.you != null && toAct.includes(this.you)) return this.of(this.you, `status.${decision}`);
    if (toAct.length === 1) return this.of(first, `status.${decision}`);
    return this.words.t("status.several", {
      names: this.words.list(toAct.map((seat) => this.name(seat, 10))),
    });
  }
}

/** What to call a bot: its level and style, or its own name. */
export function botLabel(words: Words, { key, name }: SeatedBot): string {
  const [level, style] = key.split("/");
  return style ? `${words.t(`level.${level}` as Key)} · ${words.t(`style.${style}` as Key)}` : name;
}
