import type { JSX } from "preact";
import { Button } from "../../kit/Button";
import { useKit } from "../../kit/context";
import { isCompact, useFit } from "../../kit/fit";
import type { Person, TableSnapshot } from "../../wire/table";
import { Hand, Screen } from "../board/Hand";
import { Name } from "../board/Name";
import type { CardId } from "../cards";
import { useBoard, useScene } from "../scene";
import { askedPerson } from "../status";

interface Props {
  snapshot: TableSnapshot;
  picked?: CardId;
  onPick: (card: CardId, byKeyboard: boolean) => void;
}

function isChoosing(snapshot: TableSnapshot): boolean {
  const { decision, hand } = snapshot.board;
  const wantsCard = decision === "offer" || decision === "add";
  return wantsCard && askedPerson(snapshot) != null && hand.some(({ playable }) => playable);
}

/** Whether the next move is made in the dock, which on a phone then takes room from the controls. */
export function dockLeads(snapshot: TableSnapshot): boolean {
  return snapshot.curtain != null || isChoosing(snapshot);
}

/** The bottom of the table: a hand, the curtain before one, or the way to look at one. */
export function Dock({ snapshot, picked, onPick }: Props): JSX.Element | null {
  const board = useBoard();
  const { tell } = useScene();
  const { words, link } = useKit();
  const { t } = words;
  const { people } = snapshot;
  const compact = isCompact(useFit());
  const curtain = (action: "lift" | "peek", { seat, token }: Person): unknown =>
    link.send({ type: "curtain", action, seat, token });
  const hide = (): unknown => link.send({ type: "hide" });
  if (people.length === 0 || board.final) return null;

  // The next round's cards have been dealt, and stay face down until the settlement is read.
  if (snapshot.settlement) {
    return board.seat == null ? null : (
      <div class="dock settled">
        <Screen />
      </div>
    );
  }
  if (board.seat != null) {
    const asked = askedPerson(snapshot);
    return (
      <Hand picked={picked} advised={snapshot.hint?.cards} onPick={isChoosing(snapshot) ? onPick : undefined}>
        {people.length > 1 && !snapshot.options.openHands && (
          <Button name="hide" shortcut="V" primary={!asked || board.lot?.auction === "open"} onClick={hide}>
            {t("curtain.hide")}
          </Button>
        )}
      </Hand>
    );
  }
  if (snapshot.options.openHands) return null;

  const awaited = people.find(({ seat }) => seat === snapshot.curtain);
  if (!awaited) {
    return (
      <div class="dock public">
        <p class="soft">{t(compact ? "curtain.public.brief" : "curtain.public")}</p>
        <div class="actions">
          {people.map((person) => (
            <Button key={person.seat} name="peek" icon="eye" onClick={() => curtain("peek", person)}>
              <Name seat={person.seat} />
            </Button>
          ))}
        </div>
      </div>
    );
  }
  const name = tell.name(awaited.seat);
  const isAsked = board.toAct.includes(awaited.seat);
  const isPrivate =
    isAsked && (board.decision === "offer" || board.decision === "add" || board.lot?.auction === "sealed");
  return (
    <div class="dock curtain" data-for={awaited.seat}>
      <div class="card-on-curtain">
        <h3>{t("curtain.pass", { name })}</h3>
        <div class="actions">
          <Button name="lift" look="main" primary shortcut="V" onClick={() => curtain("lift", awaited)}>
            {t("curtain.lift", { name })}
          </Button>
          {isAsked && board.decision === "add" && (
            <Button
              name="pass-blind"
              shortcut="P"
              onClick={() =>
                link.send({ type: "move", verb: "pass", seat: awaited.seat, token: awaited.token })
              }
            >
              {t("curtain.passBlind")}
            </Button>
          )}
          {!isPrivate && (
            <Button name="hide" onClick={hide}>
              {t("cancel")}
            </Button>
          )}
        </div>
      </div>
    </div>
  );
}
