import type { ComponentChildren, JSX } from "preact";
import { Scroller } from "../kit/Dialog";
import { formatName, usePlay } from "./play";
import { Examples } from "./saleroom/Awards";
import { aim, clockRules, groupRules, marketRules, saleRules } from "./sentences/rules";

/** The rules before a treatment, above what the student may do next. */
export function Briefing({ title, children }: { title?: string; children: ComponentChildren }): JSX.Element {
  const { t, snapshot, terms } = usePlay();
  return (
    <>
      <h2>{title ?? t(snapshot.treatment > 1 && snapshot.round === 1 ? "lab.rules.new" : "lab.rules")}</h2>
      {terms.rule || terms.drawn || snapshot.room ? (
        <Scroller class="long" label={t("lab.rules")}>
          <Rules />
        </Scroller>
      ) : (
        <Rules />
      )}
      <div class="actions">{children}</div>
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
  const { t, terms, snapshot } = play;
  const { rule } = terms;
  const clock = clockRules(play);
  return (
    <dl class="rules">
      <dt>{rule ? formatName(play, terms) : t("lab.rules.sale")}</dt>
      <dd>
        {saleRules(play)}
        <Description text={rule?.description} />
        {rule && <Examples rule={rule} />}
      </dd>
      {clock && (
        <>
          <dt>{t("lab.rules.clock")}</dt>
          <dd>{clock}</dd>
        </>
      )}
      <dt>{t("lab.rules.worth")}</dt>
      <dd>
        {marketRules(play)}
        <Description text={terms.drawn} />
      </dd>
      {snapshot.room && (
        <>
          <dt>{t("lab.rules.group")}</dt>
          <dd>{groupRules(play, terms, snapshot.room.groups)}</dd>
        </>
      )}
      <dt>{t("lab.rules.aim")}</dt>
      <dd>{aim(play, terms)}</dd>
    </dl>
  );
}
