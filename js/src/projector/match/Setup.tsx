import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { useWords } from "../../kit/context";
import { Dialog } from "../../kit/Dialog";
import { SPEEDS } from "../../table/controls/Toolbar";
import { Check, Choice, Problem } from "../../table/dialogs/fields";
import { RuleFields } from "../../table/dialogs/Setup";
import type { Intent, MatchState, ProjectorSnapshot } from "../../wire/room";
import { useActions, useSubmit } from "../actions";
import { describe, FEWEST_SEATS, seating, TABLE_SIZES } from "./seating";

type Choices = Required<Omit<Extract<Intent, { type: "new-match" }>, "type" | "after">>;

const LEVELS = ["easy", "normal", "tricky", "hard", "expert"] as const;
const MOVE_TIMES = [15, 30, 45, 60, 90, 120, 300];
const USUAL: Choices = {
  rules: {
    edition: "blitz",
    rounds: 4,
    money: 100_000,
    splitDouble: false,
    mysteryHand: false,
    auction: null,
  },
  seats: null,
  bots: "normal",
  pace: 0.8,
  moveTime: 60,
  sameDeal: false,
  hints: false,
};

function like({ setup, hints }: MatchState): Choices {
  const bots = LEVELS.find((level) => level === setup.bots) ?? USUAL.bots;
  return { ...setup, seats: setup.seats ?? null, bots, hints };
}

export function SetupDialog({ snapshot }: { snapshot: ProjectorSnapshot }): JSX.Element {
  const words = useWords();
  const { t } = words;
  const { open } = useActions();
  const [submit, refusal] = useSubmit();
  const { match, members } = snapshot;
  const [choices, setChoices] = useState(match ? like(match) : USUAL);
  const choose = (change: Partial<Choices>): void => setChoices({ ...choices, ...change });
  const { rules, seats, sameDeal, pace, moveTime } = choices;
  const plan = seating(members, seats, sameDeal);
  const largest = Math.max(seats ?? FEWEST_SEATS, ...plan.map(({ people, bots }) => people + bots));
  const inSeconds = (seconds: number): [number, string] => [seconds, t("seconds", { seconds })];

  function start(): void {
    const mysteryHand = rules.mysteryHand && largest === FEWEST_SEATS;
    void submit({
      type: "new-match",
      ...choices,
      rules: { ...rules, mysteryHand },
      after: match?.id,
    });
  }
  const actions = (
    <>
      <Problem message={refusal} />
      <Button name="deal" look="main" primary off={plan.length === 0} onClick={start}>
        {t("setup.start")}
      </Button>
    </>
  );
  return (
    <Dialog name="setup" title={t("setup")} onClose={() => open(null)} actions={actions} wide>
      <p class="seating" role="status">
        {describe(words, plan, members)}
      </p>
      <div class="columns">
        <div class="fields">
          <h3>{t("projector.screen.tables")}</h3>
          <Choice
            name="seats"
            label={t("projector.setup.seats")}
            value={seats ?? ""}
            options={[
              ["", t("projector.setup.automatic")],
              ...TABLE_SIZES.map((size): [number, string] => [size, String(size)]),
            ]}
            onChange={(value) => choose({ seats: value ? Number(value) : null })}
          />
          <Choice
            name="move_time"
            label={t("projector.setup.moveTime")}
            value={moveTime}
            options={[...new Set([...MOVE_TIMES, moveTime])].sort((a, b) => a - b).map(inSeconds)}
            onChange={(value) => choose({ moveTime: Number(value) })}
          />
          <Choice
            name="bots"
            label={t("projector.setup.bots")}
            value={choices.bots}
            options={LEVELS.map((level) => [level, t(`level.${level}`)])}
            onChange={(value) => choose({ bots: value as Choices["bots"] })}
          />
          <Choice
            name="pace"
            label={t("speed")}
            value={pace}
            options={[
              ...SPEEDS.map(([key, seconds]): [number, string] => [seconds, t(key)]),
              ...(SPEEDS.some(([, seconds]) => seconds === pace) ? [] : [inSeconds(pace)]),
            ]}
            onChange={(value) => choose({ pace: Number(value) })}
          />
          <Check
            name="same_deal"
            label={t("projector.setup.sameDeal")}
            on={sameDeal}
            onChange={(on) => choose({ sameDeal: on })}
          />
          <Check
            name="hints"
            label={t("projector.hints")}
            on={choices.hints}
            onChange={(hints) => choose({ hints })}
          />
        </div>
        <RuleFields
          rules={rules}
          seats={largest}
          onChange={(change) => choose({ rules: { ...rules, ...change } })}
        />
      </div>
    </Dialog>
  );
}
