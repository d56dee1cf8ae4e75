import type { JSX } from "preact";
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
import { AskName, AskResume, Briefing, Rules } from "./Lobby";
import { formatName, type Play, PlayContext, usePlay } from "./play";
import { Saleroom } from "./Saleroom";
import { announcement } from "./sentences";
import { shortened, tone, useText } from "./text";

export function Experiment({ snapshot }: { snapshot: ExperimentSnapshot }): JSX.Element {
  const { link, words } = useKit();
  const { token, phase } = snapshot;
  const terms = snapshot.treatments[snapshot.treatment - 1] as Treatment;
  const text = useText(terms.decimals, terms.rule?.decimals);
  const [help, setHelp] = useState(false);
  const [trouble, setTrouble] = useState({ token, text: "" });
  useSound("gavel", snapshot.sale?.result ? snapshot.ledger.length : null);
  const complain = (complaint: string): void => setTrouble({ token, text: complaint });
  function act(intent: Parameters<Play["act"]>[0]): void {
    void link.send({ ...intent, token }).then(({ refused }) => {
      if (refused) complain(text.t(refused.key as Key, refused.facts));
    });
  }
  function openHelp(): void {
    if (snapshot.sale?.clock) act({ type: "pause" });
    setHelp(true);
  }
  const play = {
    ...text,
    snapshot,
    terms,
    act,
    complain,
    showRules: openHelp,
    complaint: trouble.token === token ? trouble.text : "",
  };
  return (
    <PlayContext.Provider value={play}>
      <Frame
        label={text.t("lab.title")}
        bar={<Bar />}
        dialog={help && <Help onClose={() => setHelp(false)} />}
        announcer={<Announcer text={announcement(play)} />}
        data={{ "data-phase": phase, "data-format": terms.format, "data-token": token }}
      >
        {snapshot.notice && (
          <Banner name="notice" text={words.say(snapshot.notice)}>
            <Button name="dismiss-notice" onClick={() => link.send({ type: "dismiss-notice" })}>
              {text.t("close")}
            </Button>
          </Banner>
        )}
        {snapshot.debrief ? <Debrief debrief={snapshot.debrief} /> : <Layout />}
      </Frame>
    </PlayContext.Provider>
  );
}

function Layout(): JSX.Element {
  const { snapshot } = usePlay();
  const { phase, sale } = snapshot;
  return (
    <div class="layout">
      <Easel />
      {sale ? (
        <Saleroom key={`${snapshot.treatment}-${snapshot.round}`} sale={sale} />
      ) : (
        <div class="lobby panel" key={snapshot.token}>
          {phase === "name" ? <AskName /> : phase === "resume" ? <AskResume /> : <Briefing />}
        </div>
      )}
      <Ledger part={snapshot.treatment} />
    </div>
  );
}

function Bar(): JSX.Element {
  const play = usePlay();
  const { snapshot, terms, t, signed, showRules } = play;
  const { treatments, treatment, round, phase } = snapshot;
  const earned = snapshot.ledger.reduce((sum, entry) => sum + entry.profit, 0);
  const started = phase !== "name" && phase !== "resume";
  const playing = started && phase !== "debrief";
  return (
    <>
      <h2 class="brand" title={playing ? terms.rule?.name : undefined}>
        {playing ? shortened(formatName(play, terms)) : t("lab.title")}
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
          <b class={tone(Number(earned.toFixed(9)))}>{signed(earned)}</b>
        </p>
      )}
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
