import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../kit/Button";
import { Scroller } from "../kit/Dialog";
import type { Award, Rule, Sale } from "../wire/classroom";
import { bidderName, hasSizes, usePlay } from "./play";

/** What each bid gets and pays under the instructor's rule. In a `sale`, the bidders have names. */
function Awards({ rule, awards, sale }: { rule: Rule; awards: Award[]; sale?: Sale }): JSX.Element {
  const play = usePlay();
  const { t, money, payment, size } = play;
  const gets = (prize: number): string => (hasSizes(rule) ? size(prize) : t("lab.awards.painting"));
  const pays = (amount: number): string =>
    amount < 0 ? t("lab.awards.paid", { amount: payment(-amount) }) : payment(amount);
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
        {awards.map((award, index) => (
          <tr key={award.seat} data-own={award.seat === sale?.seat}>
            <th scope="row">
              {award.bid ? `${index + 1}.` : "–"} {sale && bidderName(play, sale, award.seat)}
            </th>
            <td>{award.bid ? money(award.bid) : t("lab.passed")}</td>
            <td>{award.prize ? gets(award.prize) : "–"}</td>
            <td>{award.payment || award.prize ? pays(award.payment) : "–"}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** One example could be read as many rules, so there are several. */
export function Examples({ rule }: { rule: Rule }): JSX.Element {
  const { t } = usePlay();
  const [turns, setTurns] = useState(0);
  const shown = turns % rule.examples.length;
  return (
    <div class="examples">
      <p aria-live="polite">{t("lab.example", { number: shown + 1, examples: rule.examples.length })}</p>
      <Button name="example" look="quiet" repeats onClick={() => setTurns(turns + 1)}>
        {t("lab.example.next")}
      </Button>
      <Awards rule={rule} awards={rule.examples[shown] ?? []} />
    </div>
  );
}

/** A finished round. If there are more bidders than fit, it opens at the student's row. */
export function Standings({ rule, sale }: { rule: Rule; sale: Sale }): JSX.Element {
  const { t } = usePlay();
  const inner = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const scroller = inner.current?.parentElement;
    const own = scroller?.querySelector<HTMLElement>('[data-own="true"]');
    if (own) scroller?.scrollTo(0, own.offsetTop + 2 * own.offsetHeight - scroller.clientHeight);
  }, []);
  return (
    <Scroller class="standings" label={t("lab.awards")}>
      <div ref={inner}>
        <Awards rule={rule} awards={sale.result?.awards ?? []} sale={sale} />
      </div>
    </Scroller>
  );
}
