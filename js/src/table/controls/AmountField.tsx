import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../../kit/Button";
import { useKit } from "../../kit/context";
import type { Phrase } from "../../wire/messages";
import { STEP } from "../amount";
import type { Draft } from "./asking";

const STEPS = [1, 5, 10];

/** That the price has gone up is nobody's mistake, so it is not said in red. */
function isNews({ key }: Phrase): boolean {
  return ["refused.too-low", "refused.outbid", "refused.new-bid", "room.refused.came-second"].includes(key);
}

/** `enter` names the button that Enter presses. */
export function AmountField({ draft, enter }: { draft: Draft; enter?: string }): JSX.Element {
  const { words, link } = useKit();
  const { t } = words;
  const field = useRef<HTMLInputElement>(null);
  const askForTime = (): void => link.tell({ type: "typing" });
  useLayoutEffect(() => {
    // The next digit replaces an amount that was only suggested.
    if (!draft.isOwn && field.current?.matches(":focus")) field.current.select();
  }, [draft.text, draft.isOwn]);

  function step(steps: number): void {
    draft.step(steps * STEP);
    askForTime();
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
        ref={field}
        data-digits
        data-enter={enter}
        inputMode="numeric"
        autocomplete="off"
        maxLength={20}
        aria-label={t("amount")}
        aria-invalid={draft.problem != null && !isNews(draft.problem)}
        aria-describedby="prompt"
        placeholder={t("amount.example")}
        value={draft.text}
        onFocus={(event) => event.currentTarget.select()}
        onInput={(event) => {
          draft.type(event.currentTarget.value);
          askForTime();
        }}
        onKeyDown={(event) => {
          if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
          step(event.key === "ArrowUp" ? 1 : -1);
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
      <b class={problem && isNews(problem) ? "problem" : "bad problem"} role="alert">
        {problem && words.say(problem)}
      </b>
    </p>
  );
}
