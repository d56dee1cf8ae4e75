import type { JSX } from "preact";
import { useWords } from "../../kit/context";
import { Scroller } from "../../kit/Dialog";
import type { LiveState } from "../../wire/live";
import { factsOf, titleOf, useTerms } from "./terms";

function Part({ live, number }: { live: LiveState; number: number }): JSX.Element {
  const [{ rounds }, text] = useTerms(live, number);
  return (
    <li>
      <b>
        <bdi>{titleOf(text, live, number)}</bdi>
      </b>{" "}
      <span class="soft">
        {text.t("live.rounds", { count: rounds })} · {factsOf(text, live, number)}
      </span>
    </li>
  );
}

/** What is to be played, under the joining screen. */
export function Programme({ live }: { live: LiveState }): JSX.Element {
  const { t } = useWords();
  return (
    <Scroller class="programme panel" label={t("live.programme")}>
      <ol>
        {live.treatments.map((_, index) => (
          <Part key={index} live={live} number={index + 1} />
        ))}
      </ol>
    </Scroller>
  );
}
