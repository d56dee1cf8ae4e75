import type { JSX } from "preact";
import { useWords } from "../../kit/context";
import { useSecondsLeft } from "../../room/seconds";
import type { LiveState } from "../../wire/live";
import { countInWords, countOf, stepOf } from "./progress";
import { titleOf, useTerms } from "./terms";

const HURRY_SECONDS = 10;

/** It runs by itself between snapshots, and stands still in a pause. */
export function Countdown({ live }: { live: LiveState }): JSX.Element {
  const { t } = useWords();
  const { paused, turnout } = live;
  const running = useSecondsLeft(paused ? null : turnout.left, turnout);
  const seconds = running ?? (turnout.left == null ? null : Math.ceil(turnout.left));
  return (
    <span class="time-left" data-hurry={live.phase === "bid" && running != null && running <= HURRY_SECONDS}>
      {paused && <b class="paused">{t("projector.paused")}</b>}
      {seconds != null && (
        <b role="timer" aria-label={t("live.left")}>
          {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, "0")}
        </b>
      )}
    </span>
  );
}

/** For the back of the hall. */
export function Turnout({ live }: { live: LiveState }): JSX.Element {
  const count = countOf(live);
  const { of, done, all } = count;
  const [headline, rest] = countInWords(useWords(), count);
  return (
    <div class="turnout" data-of={of}>
      <p>
        <b>{headline}</b> <span>{rest}</span>
      </p>
      <Countdown live={live} />
      <span class="meter">
        <i style={{ "--done": all > 0 ? done / all : 0 }} />
      </span>
    </div>
  );
}

/** The round in one line, above any other screen. */
export function Ticker({ live }: { live: LiveState }): JSX.Element {
  const [, text] = useTerms(live, live.treatment);
  const count = countOf(live);
  return (
    <div class="ticker">
      <span class="one-line">
        <bdi>{titleOf(text, live, live.treatment)}</bdi>
      </span>
      <b>{stepOf(text, live)}</b>
      <span class="waited-for" data-of={count.of}>
        {countInWords(text, count).join(" ")}
      </span>
      <Countdown live={live} />
    </div>
  );
}
