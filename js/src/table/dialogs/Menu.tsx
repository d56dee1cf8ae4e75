import type { JSX } from "preact";
import { Button } from "../../kit/Button";
import { useKit } from "../../kit/context";
import { Dialog } from "../../kit/Dialog";
import { FullScreenButton, LanguageMenu } from "../../kit/Frame";
import { SoundSwitch } from "../../kit/SoundSwitch";
import type { TableSnapshot } from "../../wire/table";
import { Name } from "../board/Name";
import { Pace } from "../controls/Toolbar";
import { useScene } from "../scene";
import { Check, Choice, PERSON, PlayerChoice } from "./fields";
import type { Opened } from "./TableDialog";

const COUNTDOWNS = [5, 9, 15, 30, 90];
const SWITCHES = ["guide", "counting", "openHands"] as const;

interface Props {
  snapshot: TableSnapshot;
  open: (opened: Opened) => void;
  onClose: () => void;
}

export function Menu({ snapshot, open, onClose }: Props): JSX.Element {
  const { words, link } = useKit();
  const { tell } = useScene();
  const { t } = words;
  const { options } = snapshot;
  const countdowns = [...new Set([...COUNTDOWNS, options.countdown ?? 9])].sort((a, b) => a - b);
  function togglePause(): void {
    void link.send({ type: "switch", name: "paused", on: !options.paused });
    onClose();
  }
  return (
    <Dialog name="menu" title={t("menu")} onClose={onClose} wide>
      <div class="actions">
        {(["setup", "save", "open"] as const).map((name) => (
          <Button key={name} name={name} primary={name === "setup"} onClick={() => open({ name })}>
            {t(`menu.${name}`)}
          </Button>
        ))}
        {snapshot.hasReplay && (
          <Button name="to-replay" onClick={() => link.send({ type: "show", replay: true })}>
            {t("menu.replay")}
          </Button>
        )}
      </div>
      <div class="actions off-bar">
        <Button name="rules" icon="help" onClick={() => open({ name: "rules" })}>
          {t("rules")}
        </Button>
        <Button name="pause" icon={options.paused ? "play" : "pause"} onClick={togglePause}>
          {t(options.paused ? "resume" : "pause")}
        </Button>
        <FullScreenButton onDone={onClose} />
      </div>
      <div class="columns">
        <div class="fields">
          <h3>{t("menu.options")}</h3>
          <div class="field off-bar">
            <span>{t("speed")}</span>
            <Pace pace={options.pace} />
          </div>
          <div class="field">
            <span>{t("language")}</span>
            <LanguageMenu />
          </div>
          <Choice
            name="countdown"
            label={t("countdown")}
            value={options.countdown ?? ""}
            options={[
              ["", t("off")],
              ...countdowns.map((seconds): [number, string] => [seconds, t("seconds", { seconds })]),
            ]}
            onChange={(value) => link.send({ type: "countdown", seconds: value ? Number(value) : null })}
          />
          {SWITCHES.map((name) => (
            <Check
              key={name}
              name={name}
              label={t(`option.${name}`)}
              on={options[name]}
              onChange={(on) =>
                link.send(name === "guide" ? { type: name, on } : { type: "switch", name, on })
              }
            />
          ))}
          <SoundSwitch />
        </div>
        <div class="fields">
          <h3>{t("menu.seats")}</h3>
          {snapshot.bots.map((bot, seat) => (
            <div key={seat} class="field" data-seat={seat}>
              <Name seat={seat} />
              <PlayerChoice
                label={t("playedBy", { seat: tell.name(seat) })}
                value={bot?.key ?? PERSON}
                levels={snapshot.choices.levels}
                onChange={(player) =>
                  link.send({ type: "reseat", seat, player: player === PERSON ? null : player })
                }
              >
                {bot && !bot.key.includes("/") && <option value={bot.key}>{bot.name}</option>}
              </PlayerChoice>
            </div>
          ))}
        </div>
      </div>
    </Dialog>
  );
}

/** Only what is this screen's own. */
export function GuestMenu({ snapshot, open, onClose }: Props): JSX.Element {
  const { words, link } = useKit();
  const { t } = words;
  return (
    <Dialog name="menu" title={t("menu")} onClose={onClose}>
      <div class="actions">
        <Button name="rules" icon="help" primary onClick={() => open({ name: "rules" })}>
          {t("rules")}
        </Button>
        <FullScreenButton onDone={onClose} />
      </div>
      <div class="fields">
        <div class="field">
          <span>{t("language")}</span>
          <LanguageMenu />
        </div>
        {snapshot.people.length > 0 && (
          <Check
            name="guide"
            label={t("option.guide")}
            on={snapshot.options.guide}
            onChange={(on) => link.send({ type: "guide", on })}
          />
        )}
        <SoundSwitch />
      </div>
    </Dialog>
  );
}
