import type { Facts, Key, Words } from "../kit/words";
import type { Phrase } from "../wire/messages";
import type { Action, Board, LogLine, Rules, Sale, SeatedBot } from "../wire/table";
import type { Art } from "./art";
import type { Auction, CardId } from "./cards";

const YOU = "You";
const LONGEST_IN_A_SENTENCE = 20;
const LONGEST_WORD = 14;
/** Names that agree in so many letters look alike on a narrow seat. */
const ALIKE = 4;
const graphemes = new Intl.Segmenter();

function lettersOf(text: string): string[] {
  return [...graphemes.segment(text)].map(({ segment }) => segment);
}

/** Keeps both ends, because long names often differ only at the last. */
export function shorten(name: string, most: number): string {
  const letters = lettersOf(name);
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
    const breakable = name.split(/[ -]/).every((word) => word.length <= LONGEST_WORD);
    if (name.length <= most && breakable) return name;
    const firstNames = this.names.map((other) => other.split(" ")[0] ?? "");
    const first = firstNames[seat] ?? "";
    const willDo = first.length > 2 && firstNames.filter((other) => other === first).length === 1;
    return shorten(willDo ? first : name, Math.min(most, LONGEST_WORD));
  }

  /** The full name, with its last letters apart if another name starts as it does. */
  nameInTwo(seat: number): [start: string, end: string] {
    const name = this.fullName(seat);
    const alike = this.names.filter((other) => other.slice(0, ALIKE) === name.slice(0, ALIKE)).length > 1;
    const end = alike ? lettersOf(name).slice(-2).join("") : "";
    return [name.slice(0, name.length - end.length), end];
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

  /** A sentence of the coach's, which names a card by its id. */
  advice({ facts = {}, ...phrase }: Phrase): string {
    const card = typeof facts.card === "string" ? this.card(facts.card) : "";
    return this.words.say({ ...phrase, facts: { ...facts, card } });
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

  /** Everyone's sealed bid, the highest first. */
  fists({ fists, seat: buyer }: Sale): string[] {
    const { t, number } = this.words;
    return [...(fists ?? []).entries()]
      .sort(
        ([seat, bid], [other, otherBid]) =>
          otherBid - bid || Number(other === buyer) - Number(seat === buyer),
      )
      .map(([seat, bid]) => `${this.name(seat)}\u00a0${bid ? number(bid) : t("token.empty")}`);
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
export function botLabel(words: Words, bot: SeatedBot): string {
  const [, style] = bot.key.split("/");
  return style ? `${botLevel(words, bot)} · ${words.t(`style.${style}` as Key)}` : bot.name;
}

export function botLevel(words: Words, { key, name }: SeatedBot): string {
  const [level, style] = key.split("/");
  return style ? words.t(`level.${level}` as Key) : name;
}

/** How a built-in bot plays, in a few words or, if `brief`, in the fewest. Other bots have no manner. */
export function botManner(words: Words, { key }: SeatedBot, brief = false): string {
  const [, style] = key.split("/");
  return style ? words.t(`manner.${style}${brief ? ".brief" : ""}` as Key) : "";
}
