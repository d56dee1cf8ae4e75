import type { JSX } from "preact";
import { Button } from "../../../kit/Button";
import { useWords } from "../../../kit/context";
import type { LiveState } from "../../../wire/live";
import { useActions } from "../../actions";
import { factsOf, titleOf, useTerms } from "../terms";

/** Reveals the theory of these treatments, or hides it if all show it. */
export function TheorySwitch({ live, numbers }: { live: LiveState; numbers: number[] }): JSX.Element {
  const { t } = useWords();
  const { ask } = useActions();
  const on = numbers.some((number) => !live.summaries[number - 1]?.revealed);
  function toggle(): void {
    for (const treatment of numbers) void ask({ type: "show-theory", treatment, on });
  }
  return (
    <Button name="reveal" icon="eye" shortcut="T" off={numbers.length === 0} onClick={toggle}>
      {t(on ? "lab.class.reveal" : "lab.class.hide")}
    </Button>
  );
}

/** Names the treatment that is `shown`, and offers the others. Picking the one being played follows the play again. */
export function Heading({
  live,
  shown,
  choices,
}: {
  live: LiveState;
  shown: number;
  choices: number[];
}): JSX.Element {
  const [, text] = useTerms(live, shown);
  const { ask } = useActions();
  const show = (number: number): unknown =>
    ask({
      type: "show-treatment",
      treatment: live.stage === "running" && number === live.treatment ? null : number,
    });
  return (
    <div class="result-head actions">
      <header>
        <h2 class="one-line">
          <bdi>{titleOf(text, live, shown)}</bdi>
        </h2>
        <p class="soft">{factsOf(text, live, shown)}</p>
      </header>
      {choices.some((number) => number !== shown) &&
        choices.map((number) => (
          <Button
            key={number}
            name={`part-${number}`}
            label={titleOf(text, live, number)}
            pressed={number === shown}
            onClick={() => show(number)}
          >
            {number}
          </Button>
        ))}
      <TheorySwitch live={live} numbers={[shown]} />
    </div>
  );
}
