import type { JSX } from "preact";
import { Button } from "../../kit/Button";
import { useWords } from "../../kit/context";
import type { Words } from "../../kit/words";
import { Check } from "../../table/dialogs/fields";
import { rungLabel } from "../../table/rung";
import type { Intent, ProjectorSnapshot } from "../../wire/room";
import { useActions } from "../actions";
import { describe, FEWEST_SEATS, seating, toSeat } from "./seating";

export function statusOf({ match, members, busy }: ProjectorSnapshot, words: Words): string {
  const { t } = words;
  if (match?.stage === "running") {
    if (match.paused) return t("projector.paused");
    const done = match.tables.filter(({ over }) => over).length;
    return t(done > 0 ? "projector.finished" : "projector.running", { done, count: match.tableCount });
  }
  if (busy) return t("projector.busy");
  if (match?.stage === "over")
    return t(match.tables.every(({ over }) => over) ? "projector.over" : "projector.ended");
  const seats = match?.setup.rules.mysteryHand ? FEWEST_SEATS : match?.setup.seats;
  return describe(words, seating(members, seats, match?.setup.sameDeal ?? false), members);
}

/** The foot of every screen: how the match stands, and what the host can do about it. */
export function MatchControls({ snapshot }: { snapshot: ProjectorSnapshot }): JSX.Element {
  const words = useWords();
  const { t } = words;
  const { ask, open } = useActions();
  const { match, members, busy, rung } = snapshot;
  const cannotStart = toSeat(members) === 0;
  const running = match?.stage === "running";
  return (
    <div class="match-controls actions">
      <p data-paused={running && match.paused}>{statusOf(snapshot, words)}</p>
      {running ? (
        <>
          <Check
            name="hints"
            label={t("projector.hints")}
            on={match.hints}
            onChange={(on) => ask({ type: "hints", on })}
          />
          <Button name="stop" onClick={() => open({ name: "stop", id: match.id })}>
            {t("projector.stop")}
          </Button>
          <Pause paused={match.paused} labelled />
        </>
      ) : busy ? (
        <ShowCurrent />
      ) : match?.stage === "ready" ? (
        <Button
          name="start"
          look="main"
          icon="play"
          off={cannotStart}
          onClick={() => ask({ type: "start", match: match.id })}
        >
          {t("projector.start")}
        </Button>
      ) : (
        <>
          <Button name="setup" look={match ? "plain" : "main"} onClick={() => open({ name: "setup" })}>
            {t(match ? "again.setup" : "projector.setup")}
          </Button>
          {match && rung && (
            <Button
              name="rung"
              off={cannotStart}
              onClick={() => ask({ type: "rematch", match: match.id, rung: true })}
            >
              {rungLabel(rung, words)}
            </Button>
          )}
          {match && (
            <Button
              name="rematch"
              look="main"
              off={cannotStart}
              onClick={() => ask({ type: "rematch", match: match.id })}
            >
              {t("projector.rematch")}
            </Button>
          )}
        </>
      )}
    </div>
  );
}

export function ShowCurrent(): JSX.Element {
  const { t } = useWords();
  const { ask } = useActions();
  return (
    <Button name="show-current" look="main" onClick={() => ask({ type: "show-current" })}>
      {t("projector.busy.show")}
    </Button>
  );
}

/** It pauses or resumes the match, unless it is given another `intent`. */
export function Pause(props: { paused: boolean; intent?: Intent; labelled?: boolean }): JSX.Element {
  const { paused, labelled, intent = { type: "pause", on: !paused } } = props;
  const { t } = useWords();
  const { ask } = useActions();
  const label = t(paused ? "resume" : "pause");
  return (
    <Button
      name="pause-all"
      look={paused ? "main" : labelled ? "plain" : "quiet"}
      icon={paused ? "play" : "pause"}
      shortcut="S"
      onClick={() => ask(intent)}
      {...(labelled ? { children: label } : { label })}
    />
  );
}
