import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Announcer } from "../kit/Announcer";
import { Button } from "../kit/Button";
import { useKit } from "../kit/context";
import { Dialog } from "../kit/Dialog";
import { Banner, Frame, LanguageMenu } from "../kit/Frame";
import { SoundSwitch, useSound } from "../kit/SoundSwitch";
import type { Key } from "../kit/words";
import type { ExperimentSnapshot, Treatment } from "../wire/classroom";
import { Debrief } from "./Debrief";
import { Easel } from "./Easel";
import { Ledger } from "./Ledger";
import { totalProfit } from "./outcome";
import {
  briefName,
  type Doubt,
  formatName,
  type Move,
  type Play,
  PlayContext,
  type Scene,
  usePlay,
} from "./play";
import { Rules } from "./Rules";
import { DoubtDialog } from "./saleroom/DoubtDialog";
import { shortened, tone, useTextFor } from "./text";

interface Props {
  snapshot: ExperimentSnapshot;
  /** The panel between the lot and the ledger. */
  children: ComponentChildren;
  announce: (scene: Scene) => string;
  /** More for the bar. */
  status?: ComponentChildren;
  /** Lies over everything, dialogs included. */
  cover?: ComponentChildren;
}

/** A state that holds only for as long as the `token` does. */
function usePassing<Value>(token: number): [Value | undefined, (value?: Value) => void] {
  const [held, hold] = useState<{ token: number; value?: Value }>({ token });
  return [held.token === token ? held.value : undefined, (value) => hold({ token, value })];
}

/** A student's screen, alone or in a room. */
export function Experiment({ snapshot, children, announce, status, cover }: Props): JSX.Element {
  const { link, words } = useKit();
  const { token, phase, room } = snapshot;
  const terms = snapshot.treatments[snapshot.treatment - 1] as Treatment;
  const text = useTextFor(terms, room != null);
  const [help, setHelp] = useState(false);
  const [complaint = "", complain] = usePassing<string>(token);
  const [doubt, setDoubt] = usePassing<Doubt>(token);
  useSound("gavel", snapshot.sale?.result ? snapshot.ledger.length : null);
  async function act(intent: Move): Promise<boolean> {
    const { refused } = await link.send({ ...intent, token });
    if (refused) complain(text.t(refused.key as Key, refused.facts));
    return !refused;
  }
  function showRules(): void {
    if (snapshot.sale?.clock) void act({ type: "pause" });
    setHelp(true);
  }
  const play: Play = { ...text, snapshot, terms, act, complaint, complain, doubt: setDoubt, showRules };
  const asking = doubt && <DoubtDialog doubt={doubt} onClose={() => setDoubt()} />;
  return (
    <PlayContext.Provider value={play}>
      <Frame
        label={text.t("lab.title")}
        bar={<Bar status={status} />}
        dialog={cover || asking || (help && <Help onClose={() => setHelp(false)} />)}
        announcer={<Announcer text={announce(play)} />}
        data={{
          "data-phase": phase,
          "data-format": terms.format,
          "data-token": token,
          ...(room && { "data-screen": "experiment" }),
        }}
      >
        {snapshot.notice && (
          <Banner name="notice" text={words.say(snapshot.notice)}>
            <Button name="dismiss-notice" onClick={() => link.send({ type: "dismiss-notice" })}>
              {text.t("close")}
            </Button>
          </Banner>
        )}
        {snapshot.debrief ? (
          <Debrief debrief={snapshot.debrief} />
        ) : (
          <div class="layout">
            <Easel />
            {children}
            <Ledger part={snapshot.treatment} />
          </div>
        )}
      </Frame>
    </PlayContext.Provider>
  );
}

function Bar({ status }: Pick<Props, "status">): JSX.Element {
  const play = usePlay();
  const { snapshot, terms, t, signed, showRules } = play;
  const { treatments, treatment, round, phase } = snapshot;
  const earned = totalProfit(snapshot.ledger);
  const started = phase !== "name" && phase !== "resume";
  const playing = started && phase !== "debrief";
  return (
    <>
      <h2 class="brand" title={playing ? terms.rule?.name : undefined}>
        {playing ? briefName(play, terms) : t("lab.title")}
      </h2>
      <p class="progress soft">
        {playing &&
          treatments.length > 1 &&
          `${t("lab.part", { part: treatment, parts: treatments.length })} · `}
        {playing && t("lab.round", { round, rounds: terms.rounds })}
      </p>
      {started && (
        <p class="purse">
          <bdi title={snapshot.name}>{shortened(snapshot.name)}</bdi>
          <span class="unseen">{t("lab.profit")}</span>
          <b class={tone(earned)}>{signed(earned)}</b>
        </p>
      )}
      {status}
      <LanguageMenu />
      <Button name="help" look="quiet" icon="help" label={t("lab.help")} shortcut="?" onClick={showRules} />
    </>
  );
}

function Help({ onClose }: { onClose: () => void }): JSX.Element {
  const play = usePlay();
  const { terms, t } = play;
  return (
    <Dialog name="help" title={formatName(play, terms)} onClose={onClose}>
      <Rules />
      <h3>{t("lab.keys")}</h3>
      <p>{t("lab.keys.list")}</p>
      <SoundSwitch />
      <LanguageMenu />
    </Dialog>
  );
}
