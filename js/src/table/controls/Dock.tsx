import type { JSX } from "preact";
import { Button } from "../../kit/Button";
import { useKit } from "../../kit/context";
import type { Person, TableSnapshot } from "../../wire/table";
import { Hand } from "../board/Hand";
import type { CardId } from "../cards";
import { useBoard, useScene } from "../scene";
import { askedPerson } from "../status";

interface Props {
  snapshot: TableSnapshot;
  picked?: CardId;
  onPick: (card: CardId, byKeyboard: boolean) => void;
}

/** The bottom of the table: a hand, the curtain before one, or the way to look at one. */
export function Dock({ snapshot, picked, onPick }: Props): JSX.Element | null {
  const board = useBoard();
  const { tell } = useScene();
  const { words, link } = useKit();
  const { t } = words;
  const { people } = snapshot;
  const curtain = (action: "lift" | "peek", { seat, token }: Person): unknown =>
    link.send({ type: "curtain", action, seat, token });
  const hide = (): unknown => link.send({ type: "hide" });
  if (people.length === 0 || board.final) return null;

  if (board.seat != null) {
    const asked = askedPerson(snapshot);
    const choosing = asked && (board.decision === "offer" || board.decision === "add");
    return (
      <Hand picked={picked} onPick={choosing ? onPick : undefined}>
        {people.length > 1 && !snapshot.options.openHands && (
          <Button name="hide" shortcut="V" primary={!asked || board.lot?.auction === "open"} onClick={hide}>
            {t("curtain.hide")}
          </Button>
        )}
      </Hand>
    );
  }
  if (snapshot.options.openHands) return null;

  const awaited = snapshot.settlement ? undefined : people.find(({ seat }) => seat === snapshot.curtain);
  if (!awaited) {
    return (
      <div class="dock public">
        <p class="soft">{t("curtain.public")}</p>
        <div class="actions">
          {people.map((person) => (
            <Button
              key={person.seat}
              name="peek"
              icon="eye"
              off={Boolean(snapshot.settlement)}
              onClick={() => curtain("peek", person)}
            >
              {tell.name(person.seat)}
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
