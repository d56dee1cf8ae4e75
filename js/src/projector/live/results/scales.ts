// Which treatments share an axis of revenue, and what it covers.
import type { Span } from "../../../classroom/plot/axes";
import type { Treatment } from "../../../wire/classroom";
import type { Summary } from "../../../wire/live";
import { drawRange } from "../terms";

/** Revenues that differ by more than this factor would hide each other's intervals. */
const COMPARABLE = 2.5;

export interface Row {
  number: number;
  terms: Treatment;
  summary: Summary;
}

/** Rows on one axis. If they are `buying`, their revenue is what the buyer pays. */
export interface Block {
  rows: Row[];
  span: Span;
  buying: boolean;
}

/** What all that is on sale may be worth. */
function worth(terms: Treatment): Span {
  const { rule, units, market, bidders } = terms;
  const lots = rule ? rule.prizes.reduce((sum, prize) => sum + prize, 0) : units;
  const times = market.kind === "wallet" ? lots * bidders : lots;
  const [low, high] = drawRange(terms);
  return [times * low, times * high];
}

/** An interval counts for nothing, because that of two auctions can be many times as wide as the market. */
function spanOf({ terms, summary }: Row): Span {
  const amounts = [...worth(terms), summary.revenue?.mean, summary.theory?.revenue].filter(
    (it) => it != null,
  );
  return [Math.min(...amounts), Math.max(...amounts)];
}

function width([low, high]: Span): number {
  return high - low;
}

function joined(one: Span, other: Span): Span {
  return [Math.min(one[0], other[0]), Math.max(one[1], other[1])];
}

function compares(one: Row, other: Row): boolean {
  const spans = [worth(one.terms), worth(other.terms)] as const;
  return width(joined(...spans)) <= COMPARABLE * Math.min(...spans.map(width));
}

export function blocksOf(rows: Row[]): Block[] {
  const blocks: Block[] = [];
  for (const row of rows) {
    const buying = row.terms.market.kind === "cost";
    const block = blocks.find((it) => it.buying === buying && it.rows.every((other) => compares(row, other)));
    if (block) Object.assign(block, { rows: [...block.rows, row], span: joined(block.span, spanOf(row)) });
    else blocks.push({ rows: [row], span: spanOf(row), buying });
  }
  return blocks;
}
