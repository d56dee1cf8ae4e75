import type { JSX } from "preact";
import { Button } from "../../kit/Button";
import { useKit, useWords } from "../../kit/context";
import { isCompact, useFit } from "../../kit/fit";
import { saveFile } from "../../kit/saving";
import type { Words } from "../../kit/words";
import type { Download } from "../../wire/classroom";
import type { Intent, LiveState } from "../../wire/live";
import type { ProjectorSnapshot } from "../../wire/room";
import { useActions } from "../actions";
import { Pause, ShowCurrent } from "../match/Controls";
import { toSeat } from "../match/seating";
import { nextStep, stepOf, wasCutShort } from "./progress";
import { played } from "./terms";

type Steer = Extract<Intent, { type: "steer" }>;

export function steer({ token }: LiveState, action: Steer["action"]): Steer {
  return { type: "steer", action, token };
}

/** It leaves out the count of bids, which a screen reader would say at every one. */
export function liveStatus({ members, busy }: ProjectorSnapshot, live: LiveState, words: Words): string {
  const { t } = words;
  if (live.stage === "running")
    return live.paused ? t("projector.paused") : t(`live.say.${live.phase}`, { step: stepOf(words, live) });
  if (busy) return t("projector.busy");
  if (live.stage === "over") return t(wasCutShort(live) ? "live.ended" : "live.over");
  if (toSeat(members) === 0) return t("live.nobody");
  return `${t(`live.groups.${live.groups}`)} ${t("live.bidTime", { seconds: live.bidTime })}`;
}

function DownloadResults({ live }: { live: LiveState }): JSX.Element {
  const { link, words } = useKit();
  const { refuse } = useActions();
  async function download(): Promise<void> {
    const { data, refused } = await link.send<Download>({ type: "download-results" }, { slow: true });
    refuse(refused ?? null);
    if (data) saveFile(data, "text/csv;charset=utf-8");
  }
  const label = words.t("lab.download");
  return (
    <Button
      name="download-results"
      icon="download"
      off={played(live).length === 0}
      onClick={download}
      {...(live.stage === "over" ? { children: label } : { label })}
    />
  );
}

function Running({ live }: { live: LiveState }): JSX.Element {
  const { t } = useWords();
  const { ask, open } = useActions();
  const { id, treatment, treatments, paused, turnout } = live;
  return (
    <div class="match-controls live-controls actions">
      <DownloadResults live={live} />
      <Button name="stop" onClick={() => open({ name: "stop", id })}>
        {t("projector.stop")}
      </Button>
      {treatments.length > 1 && (
        <Button
          name="skip"
          off={treatment === treatments.length}
          onClick={() => open({ name: "skip", id, treatment })}
        >
          {t("live.skip")}
        </Button>
      )}
      <span class="spacer" />
      <Button
        name="more-time"
        shortcut="+"
        off={turnout.left == null}
        onClick={() => ask(steer(live, "more-time"))}
      >
        {t("live.moreTime")}
      </Button>
      <Pause
        paused={paused}
        intent={steer(live, paused ? "resume" : "pause")}
        labelled={!isCompact(useFit())}
      />
      <Button
        name="go-on"
        look={paused ? "plain" : "main"}
        shortcut="N"
        onClick={() => ask(steer(live, "close"))}
      >
        {t(nextStep(live))}
      </Button>
    </div>
  );
}

/** The foot of every screen of an experiment. */
export function LiveControls({
  snapshot,
  live,
}: {
  snapshot: ProjectorSnapshot;
  live: LiveState;
}): JSX.Element {
  const words = useWords();
  const { t } = words;
  const { ask, open } = useActions();
  if (live.stage === "running") return <Running live={live} />;
  return (
    <div class="match-controls actions">
      <p>{liveStatus(snapshot, live, words)}</p>
      {live.stage === "over" && <DownloadResults live={live} />}
      {snapshot.busy ? (
        <ShowCurrent />
      ) : live.stage === "over" ? (
        <Button name="setup" onClick={() => open({ name: "setup" })}>
          {t("projector.setup")}
        </Button>
      ) : (
        <Button
          name="start"
          look="main"
          icon="play"
          off={toSeat(snapshot.members) === 0}
          onClick={() => ask(steer(live, "start"))}
        >
          {t("live.start")}
        </Button>
      )}
    </div>
  );
}
