import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Announcer } from "../kit/Announcer";
import { Button } from "../kit/Button";
import { useKit } from "../kit/context";
import { Dialog } from "../kit/Dialog";
import { Banner, Frame, LanguageMenu } from "../kit/Frame";
import type { Key } from "../kit/words";
import { Debrief } from "./Debrief";
import { Easel } from "./Easel";
import { Ledger } from "./Ledger";
import { AskName, AskResume, Briefing, Rules } from "./Lobby";
import { PlayContext, usePlay } from "./play";
import { Room } from "./Room";
import type { ExperimentScreen, Terms } from "./screen";
import { announcement } from "./sentences";
import { tone, useText } from "./text";

const LONGEST_NAME = 20;

export function Experiment({ screen }: { screen: ExperimentScreen }): JSX.Element {
  const { link, words } = useKit();
  const { token, phase } = screen;
  const terms = screen.parts[screen.part - 1] as Terms;
  const text = useText(terms.decimals);
  const [help, setHelp] = useState(false);
  const [trouble, setTrouble] = useState({ token, text: "" });
  const complain = (complaint: string): void => setTrouble({ token, text: complaint });
  function act(type: string, fields: object = {}): void {
    void link.send({ type, token, ...fields }).then(({ refused }) => {
      if (refused) complain(text.t(refused.key as Key, refused.facts));
    });
  }
  function openHelp(): void {
    if (screen.sale?.clock) act("pause");
    setHelp(true);
  }
  const play = {
    ...text,
    screen,
    terms,
    act,
    complain,
    complaint: trouble.token === token ? trouble.text : "",
  };
  return (
    <PlayContext.Provider value={play}>
      <Frame
        label={text.t("lab.title")}
        bar={<Bar onHelp={openHelp} />}
        dialog={help && <Help onClose={() => setHelp(false)} />}
        announcer={<Announcer text={announcement(play)} />}
        data={{ "data-phase": phase, "data-format": terms.format, "data-token": token }}
      >
        {screen.notice && (
          <Banner name="notice" text={words.say(screen.notice)}>
            <Button name="dismiss-notice" onClick={() => act("dismiss-notice")}>
              {text.t("close")}
            </Button>
          </Banner>
        )}
        {screen.debrief ? <Debrief lessons={screen.debrief} /> : <Stage />}
      </Frame>
    </PlayContext.Provider>
  );
}

function Stage(): JSX.Element {
  const { screen } = usePlay();
  const { phase, sale } = screen;
  return (
    <div class="stage">
      <Easel />
      {sale ? (
        <Room key={`${screen.part}-${screen.round}`} sale={sale} />
      ) : (
        <div class="lobby panel" key={screen.token}>
          {phase === "name" ? <AskName /> : phase === "resume" ? <AskResume /> : <Briefing />}
        </div>
      )}
      <Ledger part={screen.part} />
    </div>
  );
}

function shortened(name: string): string {
  const letters = [...name];
  return letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}…` : name;
}

function Bar({ onHelp }: { onHelp: () => void }): JSX.Element {
  const { screen, terms, t, signed } = usePlay();
  const { parts, part, round, phase } = screen;
  const earned = screen.ledger.reduce((sum, entry) => sum + entry.profit, 0);
  const started = phase !== "name" && phase !== "resume";
  const playing = started && phase !== "debrief";
  return (
    <>
      <h2 class="brand">{playing ? t(`lab.format.${terms.format}`) : t("lab.title")}</h2>
      <p class="progress soft">
        {playing && parts.length > 1 && `${t("lab.part", { part, parts: parts.length })} · `}
        {playing && t("lab.round", { round, rounds: terms.rounds })}
      </p>
      {started && (
        <p class="purse">
          <bdi title={screen.name}>{shortened(screen.name)}</bdi>
          <span class="unseen">{t("lab.profit")}</span>
          <b class={tone(Number(earned.toFixed(9)))}>{signed(earned)}</b>
        </p>
      )}
      <LanguageMenu />
      <Button name="help" look="quiet" icon="help" label={t("lab.help")} shortcut="?" onClick={onHelp} />
    </>
  );
}

function Help({ onClose }: { onClose: () => void }): JSX.Element {
  const { terms, t } = usePlay();
  return (
    <Dialog name="help" title={t(`lab.format.${terms.format}`)} onClose={onClose}>
      <Rules />
      <h3>{t("lab.keys")}</h3>
      <p>{t("lab.keys.list")}</p>
    </Dialog>
  );
}
