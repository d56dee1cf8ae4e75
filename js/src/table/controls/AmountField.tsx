import type { JSX } from "preact";
import { Button } from "../../kit/Button";
import { useKit } from "../../kit/context";
import type { Phrase } from "../../wire/messages";
import { STEP } from "../amount";
import type { Draft } from "./asking";

const STEPS = [1, 5, 10];

export function AmountField({ draft, onEnter }: { draft: Draft; onEnter?: () => void }): JSX.Element {
  const { words, link } = useKit();
  const { t } = words;
  const restartCountdown = (): void => link.tell({ type: "typing" });

  function step(steps: number): void {
    const amount = (draft.amount ?? 0) + steps * STEP;
    draft.type(words.number(Math.max(draft.lowest, Math.min(amount, draft.highest))));
    restartCountdown();
  }

  return (
    <span class="amount-field">
      <Button
        name="less"
        repeats
        shortcut="-"
        label={t("amount.less", { amount: STEP })}
        onClick={() => step(-1)}
      >
        −
      </Button>
      <input
        name="amount"
        data-digits
        inputMode="numeric"
        autocomplete="off"
        maxLength={20}
        aria-label={t("amount")}
        aria-invalid={draft.problem != null}
        aria-describedby="prompt"
        placeholder={t("amount.example")}
        value={draft.text}
        onFocus={(event) => {
          // From here on it is being typed in, so it stops following the bids.
          draft.type(draft.text);
          event.currentTarget.select();
        }}
        onInput={(event) => {
          draft.type(event.currentTarget.value);
          restartCountdown();
        }}
        onKeyDown={(event) => {
          if (event.key === "Enter" && !event.repeat) onEnter?.();
          else if (event.key === "ArrowUp" || event.key === "ArrowDown")
            step(event.key === "ArrowUp" ? 1 : -1);
          else return;
          event.preventDefault();
        }}
      />
      {STEPS.map((steps) => (
        <Button
          key={steps}
          name={`more-${steps}`}
          repeats
          shortcut={steps === 1 ? "+" : undefined}
          label={t("amount.more", { steps, amount: steps * STEP })}
          onClick={() => step(steps)}
        >
          +{steps}
        </Button>
      ))}
    </span>
  );
}

/** The line above the buttons: what is asked, or what is wrong. */
export function Prompt({ text, problem }: { text: string; problem?: Phrase | null }): JSX.Element {
  const { words } = useKit();
  return (
    <p class="prompt" id="prompt">
      {!problem && text}
      <b class="bad problem" role="alert">
        {problem && words.say(problem)}
      </b>
    </p>
  );
}
