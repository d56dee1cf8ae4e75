import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../kit/Button";
import { useKit } from "../kit/context";
import { Frame } from "../kit/Frame";
import type { TableSnapshot } from "../wire/table";
import type { Art } from "./art";
import { Aside } from "./board/Aside";
import { FaultPanel } from "./board/Fault";
import { Narrator } from "./board/Narrator";
import { callFromPasses, Podium } from "./board/Podium";
import { Result } from "./board/Result";
import { Seats } from "./board/Seats";
import { asSettled, SettlementPanel, total } from "./board/Settlement";
import { Tableau } from "./board/Tableau";
import type { CardId } from "./cards";
import { Controls, CountdownBar } from "./controls/Controls";
import { Dock, dockLeads } from "./controls/Dock";
import { Title, Tools } from "./controls/Toolbar";
import { useGuide } from "./dialogs/Guide";
import { type Opened, TableDialog } from "./dialogs/TableDialog";
import type { Guest } from "./guest";
import { Notice } from "./Notice";
import { rungLabel } from "./rung";
import { BoardContext, SceneContext, useSceneOf } from "./scene";
import { useSounds } from "./sounds";
import { askedPerson, isUrgent, promptOf, questionOf, statusOf, withoutThoseOut } from "./status";

interface Props {
  snapshot: TableSnapshot;
  art: Art;
  guest?: Guest;
  /** The seat whose review is open at first. */
  reviewed?: number;
}

export function Table({ snapshot, art, guest, reviewed }: Props): JSX.Element {
  const { words, outer } = useKit();
  const { t } = words;
  const { settlement, people, countdown, options } = snapshot;
  const [opened, open] = useState<Opened | null>(
    reviewed == null ? null : { name: "review", seat: reviewed },
  );
  const [pick, setPick] = useState<{ question: string; card: CardId }>();

  const board = settlement ? asSettled(snapshot.board, settlement) : withoutThoseOut(snapshot);
  const you = people.length === 1 ? (people[0]?.seat ?? null) : null;
  const scene = useSceneOf(art, board, you, (cards, title) => open({ name: "enlarged", cards, title }));
  const { tell } = scene;
  const guide = useGuide(snapshot);
  useSounds(snapshot);
  const asked = snapshot.passesForYou ? undefined : askedPerson(snapshot);
  const question = questionOf(asked);
  const picked = board.hand.find(
    ({ card, playable }) => playable && card === pick?.card && question === pick.question,
  );
  const personUndecided = people.some(({ seat, limit }) => board.toAct.includes(seat) && limit == null);
  const phase = settlement
    ? "settlement"
    : board.final
      ? "over"
      : snapshot.fault
        ? "fault"
        : (board.lot?.auction ?? board.decision ?? "");

  function onPick(card: CardId, byKeyboard: boolean): void {
    setPick({ question, card });
    if (byKeyboard) outer.shadowRoot?.querySelector<HTMLElement>("[data-name=play-card]")?.focus();
  }

  let middle: JSX.Element;
  if (settlement) {
    middle = (
      <SettlementPanel
        key={settlement.round}
        settlement={settlement}
        isLast={snapshot.board.final != null}
        person={people[0]?.seat ?? 0}
        onward={guest?.onward}
      />
    );
  } else if (board.final) {
    middle = (
      <Result standings={board.final}>
        {guest ? guest.ending : <EndButtons snapshot={snapshot} open={open} />}
      </Result>
    );
  } else if (snapshot.fault) {
    middle = <FaultPanel fault={snapshot.fault} printed={snapshot.printed} />;
  } else {
    middle = (
      <>
        <Podium
          picked={picked}
          call={countdown ? countdown.call : personUndecided ? 0 : callFromPasses(board)}
          countdown={countdown && <CountdownBar {...countdown} seconds={options.countdown ?? 0} />}
          controls={<Controls snapshot={snapshot} picked={picked} />}
        />
        <Aside snapshot={snapshot} />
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
            "data-urgent": String(isUrgent(snapshot)),
            "data-paused": String(options.paused),
            "data-watched": String(snapshot.watched),
          }}
          bar={
            <>
              <Title
                status={statusOf(snapshot, tell, words)}
                urgent={isUrgent(snapshot)}
                name={guest?.name}
              />
              {guest?.tools}
              <Tools snapshot={snapshot} manages={!guest} open={(name) => open({ name })} />
            </>
          }
          dialog={
            guest?.cover ||
            (opened ? (
              <TableDialog snapshot={snapshot} manages={!guest} opened={opened} open={open} />
            ) : (
              guide
            ))
          }
          announcer={<Narrator prompt={promptOf(snapshot, tell, words)} />}
        >
          {guest ? guest.notice : <Notice snapshot={snapshot} />}
          <div class="board" data-dock-leads={dockLeads(snapshot)}>
            <Seats
              bots={snapshot.bots}
              marks={guest?.marks}
              collected={settlement?.lots.map((lots) => total(lots, "paid"))}
            />
            <Tableau />
            {middle}
            <Dock snapshot={snapshot} picked={picked?.card} onPick={onPick} />
          </div>
        </Frame>
      </BoardContext.Provider>
    </SceneContext.Provider>
  );
}

function EndButtons({
  snapshot,
  open,
}: {
  snapshot: TableSnapshot;
  open: (opened: Opened) => void;
}): JSX.Element {
  const { words, link } = useKit();
  const { t } = words;
  const { rung, epoch } = snapshot;
  const again = (sameDeal: boolean): unknown => link.send({ type: "again", sameDeal, epoch });
  return (
    <>
      {rung && (
        <Button
          name="rung"
          look={rung.up ? "main" : "plain"}
          onClick={() => link.send({ type: "again", rung: true, epoch })}
        >
          {rungLabel(rung, words)}
        </Button>
      )}
      <Button name="again" look={rung?.up ? "plain" : "main"} onClick={() => again(false)}>
        {t("again.new")}
      </Button>
      <Button name="same-deal" onClick={() => again(true)}>
        {t("again.same")}
      </Button>
      <Button name="setup" onClick={() => open({ name: "setup" })}>
        {t("again.setup")}
      </Button>
      <div class="actions looking-back">
        {snapshot.people.length > 0 && (
          <Button name="review" onClick={() => open({ name: "review" })}>
            {t("review")}
          </Button>
        )}
        <Button
          name="look-back"
          onClick={() => link.send({ type: "look-back", at: 0, seat: snapshot.board.seat })}
        >
          {t("replay")}
        </Button>
      </div>
    </>
  );
}
