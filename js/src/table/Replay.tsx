import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Button } from "../kit/Button";
import { useKit } from "../kit/context";
import { Frame, LanguageMenu } from "../kit/Frame";
import { useFit } from "../kit/fit";
import type { Misstep, ReplaySnapshot } from "../wire/table";
import type { Art } from "./art";
import { Hand } from "./board/Hand";
import { HintPanel } from "./board/Hint";
import { Log } from "./board/Log";
import { MisstepText } from "./board/Misstep";
import { Narrator } from "./board/Narrator";
import { callFromPasses, Podium } from "./board/Podium";
import { Result } from "./board/Result";
import { Seats } from "./board/Seats";
import { Tableau } from "./board/Tableau";
import { RulesButton, Title } from "./controls/Toolbar";
import { Enlarged } from "./dialogs/Enlarged";
import { KeepGame } from "./dialogs/Leaving";
import { RulesSheet } from "./dialogs/RulesSheet";
import { Notice } from "./Notice";
import { BoardContext, SceneContext, useBoard, useScene, useSceneOf } from "./scene";

export function Replay({ snapshot, art }: { snapshot: ReplaySnapshot; art: Art }): JSX.Element {
  const { words, link } = useKit();
  const { t } = words;
  const { board, misstep } = snapshot;
  const isAtMisstep = misstep?.at === snapshot.at;
  const [dialog, setDialog] = useState<JSX.Element | null>(null);
  const close = (): void => setDialog(null);
  const scene = useSceneOf(art, board, null, (cards, title) =>
    setDialog(<Enlarged cards={cards} title={title} onClose={close} />),
  );
  return (
    <SceneContext.Provider value={scene}>
      <BoardContext.Provider value={board}>
        <Frame
          label={t("replay")}
          data={{ "data-phase": "replay", "data-at": snapshot.at }}
          dialog={snapshot.leaving ? <KeepGame leaving={snapshot.leaving} /> : dialog}
          announcer={<Narrator prompt="" />}
          bar={
            <>
              <Title status={scene.tell.waiting(board)} urgent={false} />
              {snapshot.canLeave && (
                <Button name="to-table" onClick={() => link.send({ type: "show", replay: false })}>
                  {t(misstep ? "review.back" : "replay.leave")}
                </Button>
              )}
              <LanguageMenu />
              <RulesButton onClick={() => setDialog(<RulesSheet onClose={close} />)} />
            </>
          }
        >
          <Notice snapshot={snapshot} />
          <Playback snapshot={snapshot} />
          <div class="board replaying">
            <Seats />
            <Tableau />
            {board.final ? (
              <Result standings={board.final} />
            ) : (
              <>
                <Podium call={callFromPasses(board)} />
                <div class="aside">
                  {misstep ? <Advice misstep={misstep} isShown={isAtMisstep} /> : <Log />}
                </div>
              </>
            )}
            {board.seat != null && !snapshot.openHands && (
              <Hand advised={isAtMisstep ? misstep?.hint.cards : undefined} />
            )}
          </div>
        </Frame>
      </BoardContext.Provider>
    </SceneContext.Provider>
  );
}

/** The review's advice stays while the replay moves on, and then leads back to its move. */
function Advice({ misstep, isShown }: { misstep: Misstep; isShown: boolean }): JSX.Element {
  const { words, link } = useKit();
  const wide = useFit() === "wide";
  const label = words.t("review.return");
  return (
    <HintPanel>
      <MisstepText misstep={misstep} />
      {!isShown && (
        <Button
          name="to-misstep"
          icon="undo"
          onClick={() => link.send({ type: "go", at: misstep.at })}
          {...(wide ? { children: label } : { label })}
        />
      )}
    </HintPanel>
  );
}

/** While the slider is dragged, only one position is on its way to the kernel, and the newest follows it. */
function useScrubbing(at: number): [number, (to: number) => Promise<void>] {
  const { link } = useKit();
  const [wanted, setWanted] = useState<number | null>(null);
  const newest = useRef<number | null>(null);
  async function scrub(to: number): Promise<void> {
    const underWay = newest.current != null;
    newest.current = to;
    setWanted(to);
    if (underWay) return;
    let sent: number | null = null;
    while (sent !== newest.current) {
      sent = newest.current;
      await link.send({ type: "go", at: sent });
    }
    newest.current = null;
    setWanted(null);
  }
  return [wanted ?? at, scrub];
}

function Playback({ snapshot }: { snapshot: ReplaySnapshot }): JSX.Element {
  const { words, link } = useKit();
  const board = useBoard();
  const { tell } = useScene();
  const { t } = words;
  const { length, running, sales } = snapshot;
  const [at, go] = useScrubbing(snapshot.at);
  const earlier = sales.findLast((sale) => sale.at < at)?.at ?? 0;
  const later = sales.find((sale) => sale.at > at)?.at ?? length;
  const position = t("replay.position", { at, length });
  const eyes = (choice: string): unknown =>
    link.send({
      type: "eyes",
      openHands: choice === "all",
      seat: /^\d$/.test(choice) ? Number(choice) : null,
    });
  return (
    <div class="playback panel">
      <div class="actions">
        <Button
          name="earlier-sale"
          look="quiet"
          icon="first"
          label={t("replay.earlierSale")}
          shortcut="["
          repeats
          onClick={() => go(earlier)}
        />
        <Button
          name="step-back"
          look="quiet"
          icon="back"
          label={t("replay.back")}
          shortcut="-"
          repeats
          onClick={() => go(Math.max(at - 1, 0))}
        />
        <Button
          name="run"
          look="main"
          primary
          icon={running ? "pause" : "play"}
          label={t(running ? "pause" : "replay.play")}
          shortcut="S"
          onClick={() => link.send({ type: "run", running: !running })}
        />
        <Button
          name="step"
          look="quiet"
          icon="forward"
          label={t("replay.forward")}
          shortcut="+"
          repeats
          onClick={() => go(Math.min(at + 1, length))}
        />
        <Button
          name="later-sale"
          look="quiet"
          icon="last"
          label={t("replay.laterSale")}
          shortcut="]"
          repeats
          onClick={() => go(later)}
        />
      </div>
      <input
        type="range"
        name="position"
        min={0}
        max={length}
        value={at}
        aria-label={t("replay.slider")}
        aria-valuetext={position}
        onInput={(event) => go(Number(event.currentTarget.value))}
      />
      <span class="position soft">
        {at}/{length}
      </span>
      <select
        name="sale"
        aria-label={t("replay.sale")}
        value={sales.some((sale) => sale.at === at) ? at : ""}
        onChange={({ currentTarget: { value } }) => value && go(Number(value))}
      >
        <option value="">{t("replay.sale")}</option>
        {sales.map((sale) => (
          <option key={sale.at} value={sale.at}>
            {t("round", { round: sale.round })}: {tell.bought(sale)}
          </option>
        ))}
      </select>
      <select
        name="eyes"
        aria-label={t("replay.eyes")}
        value={snapshot.openHands ? "all" : (board.seat ?? "none")}
        onChange={(event) => eyes(event.currentTarget.value)}
      >
        <option value="none">{t("replay.spectator")}</option>
        {board.seats.map((_, seat) => (
          <option key={seat} value={seat}>
            {tell.of(seat, "replay.eyesOf")}
          </option>
        ))}
        <option value="all">{t("option.openHands")}</option>
      </select>
      <Button name="play-on" off={board.final != null} onClick={() => link.send({ type: "play-on" })}>
        {t("replay.playOn")}
      </Button>
    </div>
  );
}
