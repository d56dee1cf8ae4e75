import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Announcer } from "../kit/Announcer";
import { Button } from "../kit/Button";
import { useKit } from "../kit/context";
import { Scroller } from "../kit/Dialog";
import { Banner, Frame, LanguageMenu } from "../kit/Frame";
import type { Key } from "../kit/words";
import type { Dot } from "../wire/classroom";
import type { ClassChart, Heading, LectureSnapshot } from "../wire/lecture";
import type { Phrase } from "../wire/messages";
import { Chart, type Point } from "./Chart";
import { type Text, tone, useText } from "./text";

const DECIMALS = 2;

/** Names a treatment. Its market and robots are added where nothing else tells it from another. */
function title({ t }: Text, group: Heading, all: Heading[]): string {
  const plain = ({ format, title, bidders, price, reserve, kind, ...part }: Heading): string =>
    [
      format === "own" ? title : t(`lab.format.${format}`),
      t(part.live ? "lab.class.inRoom" : "lab.class.bidders", { bidders }),
      part.units > 1 && t("lab.class.units", { units: part.units }),
      kind !== "private" && t(`lab.class.${kind}`),
      price ? t("lab.class.price", { price }) : reserve && t("lab.class.reserve", { reserve }),
      part.unit != null && t("lab.class.unit", { unit: part.unit }),
      part.sale != null && t("lab.class.sale", { sale: part.sale }),
      part.seat != null && t("lab.class.seat", { seat: part.seat }),
    ]
      .filter(Boolean)
      .join(", ");
  const twins = all.filter((other) => plain(other) === plain(group));
  const differs = (field: "market" | "robots" | "rule"): boolean =>
    twins.some((twin) => twin[field] !== group[field]);
  const robots = t("lab.class.robots", { robots: group.robots });
  const rule = group.rule && t("lab.class.rule", { rule: group.rule });
  return [
    plain(group),
    differs("rule") && rule,
    differs("robots") && robots,
    differs("market") && group.market,
  ]
    .filter(Boolean)
    .join(", ");
}

export function Lecture({ snapshot }: { snapshot: LectureSnapshot }): JSX.Element {
  const { link, words } = useKit();
  const text = useText(DECIMALS);
  const { t } = text;
  const { groups, shown, problemCount } = snapshot;
  const group = groups.find(({ key }) => key === shown?.key);
  const [refusal, setRefusal] = useState<Phrase | null>();
  const pick = ({ id, aside }: Dot): void =>
    void link
      .send({ type: "set-aside", dot: id ?? "", on: !aside })
      .then(({ refused }) => setRefusal(refused));
  const bar = (
    <>
      <h2 class="brand">{t("lab.class")}</h2>
      <div class="progress">
        {groups.length > 1 ? (
          <select
            name="group"
            aria-label={t("lab.class.treatment")}
            value={shown?.key}
            onChange={(event) => link.send({ type: "choose", group: event.currentTarget.value })}
          >
            {groups.map((each) => (
              <option key={each.key} value={each.key}>
                {title(text, each, groups)}
              </option>
            ))}
          </select>
        ) : (
          group && title(text, group, groups)
        )}
      </div>
      {!snapshot.live && (
        <Button name="refresh" onClick={() => link.send({ type: "refresh" })}>
          {t("lab.class.refresh")}
        </Button>
      )}
      <LanguageMenu />
    </>
  );
  const said = shown?.revealed ? t(shown.curve ? "lab.class.revealed" : noCurve(shown)) : "";
  return (
    <Frame
      label={t("lab.class")}
      bar={bar}
      announcer={<Announcer text={said} />}
      data={{ "data-phase": "lecture" }}
    >
      {snapshot.cause && (
        <Banner name="trouble" text={t("lab.class.trouble", { cause: words.say(snapshot.cause) })} />
      )}
      {refusal && <Banner name="unmarked" text={words.say(refusal)} />}
      {snapshot.awaited != null && (
        <Banner name="awaited" text={t("lab.class.awaited", { folder: snapshot.awaited })} />
      )}
      <div class="layout debrief">
        <div class="screen panel">
          {shown && group ? (
            <Chart
              format={group.format}
              market={group.kind}
              dots={shown.dots}
              curves={shown.curve ? [shown.curve] : []}
              approximate={group.approximate}
              reach={corners(shown)}
              onPick={pick}
            />
          ) : (
            <p class="soft">{t("lab.class.waiting")}</p>
          )}
        </div>
        {(shown || problemCount > 0) && <Side snapshot={snapshot} />}
      </div>
    </Frame>
  );
}

function Side({ snapshot }: { snapshot: LectureSnapshot }): JSX.Element {
  const { link, words } = useKit();
  const { t } = useText();
  const { shown, problemCount } = snapshot;
  const group = snapshot.groups.find(({ key }) => key === shown?.key);
  return (
    <div class="ledger panel">
      {shown && <Switches shown={shown} />}
      <Button
        name="names"
        icon="eye"
        shortcut="N"
        onClick={() => link.send({ type: "names", on: !snapshot.names })}
      >
        {t(snapshot.names ? "lab.class.hideNames" : "lab.class.showNames")}
      </Button>
      <Scroller class="rounds figures" label={t("lab.class.figures")}>
        {shown && <Figures shown={shown} buying={group?.kind === "cost"} />}
        {problemCount > 0 && (
          <p data-note="problems">
            <b>{t("lab.class.problems", { count: problemCount })}</b>{" "}
            {!snapshot.names && t("lab.class.whose")}
          </p>
        )}
        {snapshot.notes.map(words.say).map((problem) => (
          <p key={problem} class="soft">
            {problem}
          </p>
        ))}
        {shown && shown.ranking.length > 0 && <Ranking shown={shown} />}
      </Scroller>
    </div>
  );
}

function noCurve({ obstacle }: ClassChart): Key {
  return obstacle === "own" ? "lab.class.unfinished" : "lab.why.unknown";
}

function corners({ range }: ClassChart): Point[] {
  return range.map((end) => [end, Math.max(end, 0)]);
}

function Switches({ shown }: { shown: ClassChart }): JSX.Element {
  const { link } = useKit();
  const { t } = useText();
  const { revealed, obstacle, match } = shown;
  return (
    <>
      <Button
        name="reveal"
        look={revealed ? "plain" : "main"}
        shortcut="T"
        onClick={() => link.send({ type: "reveal", on: !revealed })}
      >
        {t(revealed ? "lab.class.hide" : "lab.class.reveal")}
      </Button>
      {obstacle !== "open" && (
        <Button
          name="match"
          shortcut="M"
          off={obstacle != null}
          pressed={match != null}
          onClick={() => link.send({ type: "match", on: !match })}
        >
          {t("lab.class.match")}
        </Button>
      )}
      {obstacle && obstacle !== "open" && <small class="soft">{t(`lab.class.unmatched.${obstacle}`)}</small>}
    </>
  );
}

function Figures({ shown, buying }: { shown: ClassChart; buying: boolean }): JSX.Element {
  const { words } = useKit();
  const { t, money, signed, short } = useText(DECIMALS);
  const { match } = shown;
  const aside = shown.dots.filter((dot) => dot.aside).length;
  const counted = shown.dots.length - aside;
  return (
    <>
      <dl class="totals">
        <dt>{t("lab.class.students")}</dt>
        <dd data-total="students">{short(shown.students)}</dd>
        <dt>{t("lab.class.rounds")}</dt>
        <dd data-total="rounds">{short(shown.rounds)}</dd>
        {aside > 0 && (
          <>
            <dt>{t("lab.class.aside")}</dt>
            <dd data-total="aside">{short(aside)}</dd>
          </>
        )}
        {shown.profit != null && (
          <>
            <dt>{t("lab.class.profit")}</dt>
            <dd class={tone(shown.profit)}>{signed(shown.profit)}</dd>
          </>
        )}
      </dl>
      {counted < shown.rounds && (
        <p>{t(buying ? "lab.class.offers" : "lab.class.sample", { shown: counted })}</p>
      )}
      <p class="soft">{t(aside > 0 ? "lab.class.restore" : "lab.class.pick")}</p>
      {shown.revealed && !shown.curve && <p>{t(noCurve(shown))}</p>}
      {match && (
        <dl class="totals">
          <dt>{t("lab.class.auctions")}</dt>
          <dd data-total="auctions">{short(match.auctions)}</dd>
          <dt>{t(buying ? "lab.class.cheapest" : "lab.class.efficient")}</dt>
          <dd>{words.percent(match.efficient)}</dd>
          <dt>{t(buying ? "lab.class.spent" : "lab.class.revenue")}</dt>
          <dd>{money(match.revenue)}</dd>
          {match.theory != null && (
            <>
              <dt>{t("lab.class.theoryRevenue")}</dt>
              <dd>{money(match.theory)}</dd>
            </>
          )}
        </dl>
      )}
    </>
  );
}

function Ranking({ shown }: { shown: ClassChart }): JSX.Element {
  const { t, signed } = useText(DECIMALS);
  return (
    <table class="ranking">
      <thead>
        <tr>
          <th scope="col">{t("lab.class.name")}</th>
          <th scope="col">{t("lab.class.rounds")}</th>
          <th scope="col">{t("lab.profit")}</th>
        </tr>
      </thead>
      <tbody>
        {shown.ranking.map(({ name, rounds, profit }) => (
          <tr key={name}>
            <th scope="row">
              <bdi>{name}</bdi>
            </th>
            <td>{rounds}</td>
            <td class={tone(profit)}>{signed(profit)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
