import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { useKit } from "../../kit/context";
import { Dialog } from "../../kit/Dialog";
import type { TableSnapshot } from "../../wire/table";
import { useScene } from "../scene";

/** Takes back a decision of whoever has the screen. While several people share it, it asks first. */
export function UndoButton({
  snapshot,
  confirm,
}: {
  snapshot: TableSnapshot;
  confirm: () => void;
}): JSX.Element {
  const { words, link } = useKit();
  const { tell } = useScene();
  const { undoes: seat, epoch, people, board, options } = snapshot;
  const own = seat == null || people.length === 1 || (seat === board.seat && !options.openHands);
  return (
    <Button
      name="undo"
      look="quiet"
      icon="undo"
      label={own ? words.t("undo") : words.t("undo.of", { name: tell.name(seat) })}
      shortcut="U"
      off={seat == null}
      onClick={() => (own ? link.send({ type: "undo", epoch, seat: seat ?? 0 }) : confirm())}
    />
  );
}

export function ConfirmUndo({
  snapshot,
  onClose,
}: {
  snapshot: TableSnapshot;
  onClose: () => void;
}): JSX.Element {
  const { words, link } = useKit();
  const { tell } = useScene();
  const { t } = words;
  const [asked] = useState({ epoch: snapshot.epoch, seat: snapshot.undoes ?? 0 });
  const name = tell.name(asked.seat);
  return (
    <Dialog
      name="undo"
      title={t("undo.of", { name })}
      onClose={onClose}
      actions={
        <>
          <Button name="cancel" primary onClick={onClose}>
            {t("cancel")}
          </Button>
          <Button
            name="confirm"
            look="main"
            onClick={() => link.send({ type: "undo", ...asked }).then(onClose)}
          >
            {t("undo.confirm", { name })}
          </Button>
        </>
      }
    >
      <p>{t("undo.about", { name })}</p>
    </Dialog>
  );
}
