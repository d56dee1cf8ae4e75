import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../kit/Button";
import { Scroller } from "../kit/Dialog";
import { Examples } from "./Awards";
import { Complaint } from "./fields";
import { formatName, usePlay } from "./play";
import { marketRules, saleRules } from "./sentences";

export function AskName(): JSX.Element {
  const { t, act, snapshot, complaint } = usePlay();
  const [name, setName] = useState("");
  const count = snapshot.treatments.reduce((sum, part) => sum + part.rounds, 0);
  const enter = (): void => act({ type: "name", name: name.slice(0, 200) });
  return (
    <>
      <h2>{t("lab.welcome")}</h2>
      <p>{t("lab.welcome.text", { count })}</p>
      <label class="name">
        <b>{t("lab.name")}</b>
        <input
          name="name"
          autocomplete="name"
          data-primary=""
          data-enter="sign-in"
          aria-invalid={Boolean(complaint)}
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
        <span class="soft">{t("lab.name.why")}</span>
      </label>
      <Complaint />
      <div class="actions">
        <Button name="sign-in" look="main" onClick={enter}>
          {t("lab.name.enter")}
        </Button>
      </div>
    </>
  );
}

export function AskResume(): JSX.Element {
  const { t, act, snapshot } = usePlay();
  const count = snapshot.ledger.length;
  return (
    <>
      <h2>{t("lab.resume")}</h2>
      <p>{t(count ? "lab.resume.text" : "lab.resume.fresh", { name: snapshot.name, count })}</p>
      <div class="actions">
        <Button name="next" look="main" primary onClick={() => act({ type: "next" })}>
          {t("lab.resume.yes")}
        </Button>
        <Button name="back" onClick={() => act({ type: "back" })}>
          {t("lab.resume.no")}
        </Button>
      </div>
    </>
  );
}

export function Briefing(): JSX.Element {
  const { t, act, snapshot, terms } = usePlay();
  return (
    <>
      <h2>{t(snapshot.treatment > 1 && snapshot.round === 1 ? "lab.rules.new" : "lab.rules")}</h2>
      {terms.rule || terms.drawn ? (
        <Scroller class="long" label={t("lab.rules")}>
          <Rules />
        </Scroller>
      ) : (
        <Rules />
      )}
      <div class="actions">
        <Button name="next" look="main" primary onClick={() => act({ type: "next" })}>
          {t(snapshot.round > 1 ? "lab.carryOn" : "lab.begin", {
            round: snapshot.round,
            count: terms.rounds,
          })}
        </Button>
      </div>
    </>
  );
}

/** The instructor's own words. */
function Description({ text }: { text: string | null | undefined }): JSX.Element | null {
  return text ? (
    <p class="description" dir="auto">
      {text}
    </p>
  ) : null;
}

export function Rules(): JSX.Element {
  const play = usePlay();
  const { t, terms } = play;
  const { rule } = terms;
  return (
    <dl class="rules">
      <dt>{rule ? formatName(play, terms) : t("lab.rules.sale")}</dt>
      <dd>
        {saleRules(play, terms)}
        <Description text={rule?.description} />
        {rule && <Examples rule={rule} />}
      </dd>
      <dt>{t("lab.rules.worth")}</dt>
      <dd>
        {marketRules(play, terms)}
        <Description text={terms.drawn} />
      </dd>
      <dt>{t("lab.rules.aim")}</dt>
      <dd>{t(rule ? "lab.rules.aim.own" : "lab.rules.aim.text", { count: terms.bidders - 1 })}</dd>
    </dl>
  );
}
