import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { Scroller } from "../../kit/Dialog";
import type { Award, Rule, Sale } from "../../wire/classroom";
import { bidderName, hasSizes, isOwn, usePlay } from "../play";

const MOST_IDLE_ROWS = 4;

interface Props {
  awards: Award[];
  /** With the student's seat, the bidders have names. */
  sale?: Pick<Sale, "seat">;
  /** Of a large group there are only the best bids, and then the student's, whose ranks are not known. */
  abridged?: boolean;
}

/** What each bid gets and pays, the best first. */
function Awards({ awards, sale, abridged }: Props): JSX.Element {
  const play = usePlay();
  const { t, money, payment, size, terms } = play;
  const { rule } = terms;
  const gets = (prize: number): string => (hasSizes(rule) ? size(prize) : t("lab.awards.painting"));
  const pays = (amount: number): string =>
    amount < 0 ? t("lab.awards.paid", { amount: payment(-amount) }) : payment(amount);
  const bid = (award: Award): string => (award.bid ? money(award.bid) : t("lab.passed"));
  // In an example, a long tail that gets and pays nothing shares a row.
  const idle = awards.slice(awards.findLastIndex((award) => award.prize || award.payment) + 1);
  const rest = !sale && idle.length > MOST_IDLE_ROWS ? idle : [];
  const ranked = abridged ? awards.findLastIndex(({ seat }) => seat !== sale?.seat) + 1 : awards.length;
  return (
    <table class="awards" aria-label={t("lab.awards")}>
      <thead>
        <tr>
          <th scope="col">{t("lab.awards.rank")}</th>
          <th scope="col">{t("lab.column.bid")}</th>
          <th scope="col">{t("lab.awards.prize")}</th>
          <th scope="col">{t("lab.awards.payment")}</th>
        </tr>
      </thead>
      <tbody>
        {awards.slice(0, awards.length - rest.length).map((award, index) => (
          <tr key={index} data-own={sale != null && isOwn(play, sale, award.seat)}>
            <th scope="row">
              {index >= ranked ? "…" : award.bid ? `${index + 1}.` : !sale && "–"}{" "}
              {sale && bidderName(play, sale, award.seat)}
            </th>
            <td>{bid(award)}</td>
            <td>{award.prize ? gets(award.prize) : "–"}</td>
            <td>{award.payment || award.prize ? pays(award.payment) : "–"}</td>
          </tr>
        ))}
        {rest.length > 0 && (
          <tr>
            <th scope="row">{`${awards.length - rest.length + 1}.–${awards.length}.`}</th>
            <td class="rest">{rest.map(bid).join("; ")}</td>
            <td>–</td>
            <td>–</td>
          </tr>
        )}
      </tbody>
    </table>
  );
}

/** One example could be read as many rules, so there are several. */
export function Examples({ rule }: { rule: Rule }): JSX.Element {
  const { t, snapshot } = usePlay();
  const [turns, setTurns] = useState(0);
  // In a room the student may come to sit anywhere.
  const seated = rule.threshold == null ? undefined : { seat: snapshot.room ? -1 : 0 };
  const shown = turns % rule.examples.length;
  return (
    <div class="examples">
      <p aria-live="polite">{t("lab.example", { number: shown + 1, examples: rule.examples.length })}</p>
      <Button name="example" repeats onClick={() => setTurns(turns + 1)}>
        {t("lab.example.next")}
      </Button>
      <Awards awards={rule.examples[shown] ?? []} sale={seated} />
    </div>
  );
}

/** A finished round. If there are more bidders than fit, it opens at the student's row. */
export function Standings({ sale }: { sale: Sale }): JSX.Element {
  const { t, terms } = usePlay();
  const awards = sale.result?.awards ?? [];
  const inner = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const scroller = inner.current?.parentElement;
    const own = scroller?.querySelector<HTMLElement>('[data-own="true"]');
    if (own) scroller?.scrollTo(0, own.offsetTop + 2 * own.offsetHeight - scroller.clientHeight);
  }, []);
  return (
    <Scroller class="standings" label={t("lab.awards")}>
      <div ref={inner}>
        <Awards awards={awards} sale={sale} abridged={awards.length < sale.bids.length * terms.demand} />
      </div>
    </Scroller>
  );
}
