import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../kit/Button";
import { useKit } from "../kit/context";
import { Banner, Frame } from "../kit/Frame";
import type { Words } from "../kit/words";
import type { Art } from "./art";
import { Aside, hintSentence } from "./board/Aside";
import { FaultPanel } from "./board/Fault";
import { Narrator } from "./board/Narrator";
import { Result, verdict } from "./board/Result";
import { Seats } from "./board/Seats";
import { asSettled, SettlementPanel, total } from "./board/Settlement";
import { callFromPasses, Stage } from "./board/Stage";
import { Tableau } from "./board/Tableau";
import { askedPerson, Controls, CountdownBar, questionOf } from "./controls/Controls";
import { Dock } from "./controls/Dock";
import { Title, Tools } from "./controls/Toolbar";
import { useGuide } from "./dialogs/Guide";
import { type Opened, TableDialog } from "./dialogs/TableDialog";
import { BoardContext, SceneContext, useSceneOf } from "./scene";
import type { Telling } from "./telling";
import type { CardId, TableScreen } from "./types";

function statusOf(screen: TableScreen, tell: Telling, { t }: Words): string {
  if (screen.settlement) return t("settlement", { round: screen.settlement.round });
  if (screen.fault) return t("status.fault");
  if (screen.curtain !== null) return t("curtain.pass", { name: tell.name(screen.curtain) });
  const paused = screen.options.paused && !screen.board.final;
  const status = tell.waiting(screen.board);
  return paused ? t("status.paused", { status }) : status;
}

/** What a screen reader says after the news: only what concerns the listener. */
function promptOf(screen: TableScreen, tell: Telling, words: Words): string {
  const { board, hint, countdown } = screen;
  if (board.final && !screen.settlement) return verdict(board.final, tell, words);
  if (hint) return hintSentence(hint, board, tell, words);
  if (countdown?.call) return words.t(countdown.call === 1 ? "call.once" : "call.twice");
  const concerns = askedPerson(screen) || screen.settlement || screen.fault || screen.curtain !== null;
  return concerns ? statusOf(screen, tell, words) : "";
}

export function Table({ screen, art }: { screen: TableScreen; art: Art }): JSX.Element {
  const { words, link, host } = useKit();
  const { t } = words;
  const { settlement, people, countdown, options } = screen;
  const [opened, open] = useState<Opened | null>(null);
  const [pick, setPick] = useState<{ question: string; card: CardId }>();

  const board = settlement ? asSettled(screen.board, settlement) : screen.board;
  const you = people.length === 1 ? (people[0]?.seat ?? null) : null;
  const scene = useSceneOf(art, board, you, (cards, title) => open({ name: "enlarged", cards, title }));
  const { tell } = scene;
  const guide = useGuide(screen);
  const asked = askedPerson(screen);
  const question = questionOf(asked);
  const picked = board.hand.find(
    ({ card, playable }) => playable && card === pick?.card && question === pick.question,
  );
  const personUndecided = people.some(({ seat, limit }) => board.toAct.includes(seat) && limit === null);
  const phase = settlement
    ? "settlement"
    : board.final
      ? "over"
      : screen.fault
        ? "fault"
        : (board.lot?.auction ?? board.decision ?? "");

  function onPick(card: CardId, byKeyboard: boolean): void {
    setPick({ question, card });
    if (byKeyboard) host.shadowRoot?.querySelector<HTMLElement>("[data-name=play-card]")?.focus();
  }

  let middle: JSX.Element;
  if (settlement) {
    middle = (
      <SettlementPanel
        key={settlement.round}
        settlement={settlement}
        isLast={screen.board.final !== null}
        person={people[0]?.seat ?? 0}
      />
    );
  } else if (board.final) {
    middle = (
      <Result standings={board.final}>
        <EndButtons screen={screen} open={open} />
      </Result>
    );
  } else if (screen.fault) {
    middle = <FaultPanel fault={screen.fault} printed={screen.printed} />;
  } else {
    middle = (
      <>
        <Stage
          picked={picked}
          call={countdown ? countdown.call : personUndecided ? 0 : callFromPasses(board)}
          countdown={countdown && <CountdownBar {...countdown} seconds={options.countdown ?? 0} />}
          controls={<Controls screen={screen} picked={picked} />}
        />
        <Aside screen={screen} />
      </>
    );
  }

  return (
    <SceneContext.Provider value={scene}>
      <BoardContext.Provider value={board}>
        <Frame
          label={t("table")}
          data={{
            "data-phase": phase,
            "data-asked": asked ? `${asked.seat}:${asked.token}` : (settlement?.round ?? ""),
            "data-watched": String(screen.watched),
          }}
          bar={
            <>
              <Title status={statusOf(screen, tell, words)} urgent={asked !== undefined} />
              <Tools screen={screen} open={(name) => open({ name })} />
            </>
          }
          dialog={opened ? <TableDialog screen={screen} opened={opened} open={open} /> : guide}
          announcer={<Narrator prompt={promptOf(screen, tell, words)} />}
        >
          {screen.notice && (
            <Banner name="notice" text={words.say(screen.notice)}>
              <Button name="dismiss-notice" onClick={() => link.send({ type: "dismiss-notice" })}>
                {t("close")}
              </Button>
            </Banner>
          )}
          <div class="board">
            <Seats bots={screen.bots} collected={settlement?.lots.map((lots) => total(lots, "paid"))} />
            <Tableau />
            {middle}
            <Dock screen={screen} picked={picked?.card} onPick={onPick} />
          </div>
        </Frame>
      </BoardContext.Provider>
    </SceneContext.Provider>
  );
}

function EndButtons({ screen, open }: { screen: TableScreen; open: (opened: Opened) => void }): JSX.Element {
  const { words, link } = useKit();
  const { t } = words;
  const again = (sameDeal: boolean): unknown => link.send({ type: "again", sameDeal, epoch: screen.epoch });
  return (
    <>
      <Button name="again" look="main" onClick={() => again(false)}>
        {t("again.new")}
      </Button>
      <Button name="same-deal" onClick={() => again(true)}>
        {t("again.same")}
      </Button>
      <Button name="setup" onClick={() => open({ name: "setup" })}>
        {t("again.setup")}
      </Button>
      <span class="spacer" />
      {screen.people.length > 0 && (
        <Button name="review" onClick={() => open({ name: "review" })}>
          {t("review")}
        </Button>
      )}
      <Button
        name="look-back"
        onClick={() => link.send({ type: "look-back", at: 0, seat: screen.board.seat })}
      >
        {t("replay")}
      </Button>
    </>
  );
}
