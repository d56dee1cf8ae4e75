import type { JSX } from "preact";
import { Button } from "../../kit/Button";
import { useKit } from "../../kit/context";
import { Dialog } from "../../kit/Dialog";
import type { Leaving } from "../../wire/table";
import { Problem } from "./fields";

/** Asked before another game takes the place of one that is saved nowhere else. */
export function KeepGame({ leaving }: { leaving: Leaving }): JSX.Element {
  const { words, link } = useKit();
  const { t } = words;
  const { round, moves, over, file, trouble } = leaving;
  const answer = (choice: "keep" | "discard" | "stay") => (): unknown => link.send({ type: "leave", choice });
  return (
    <Dialog
      name="leaving"
      title={t("leaving")}
      onClose={answer("stay")}
      actions={
        <>
          <Button name="stay" look="quiet" onClick={answer("stay")}>
            {t("cancel")}
          </Button>
          <Button name="discard" onClick={answer("discard")}>
            {t("leaving.discard")}
          </Button>
          <Button name="keep" look="main" primary onClick={answer("keep")}>
            {t("leaving.keep")}
          </Button>
        </>
      }
    >
      <p>
        {t(over ? "leaving.over" : "leaving.running", { round, move: moves })} {t("leaving.file", { file })}
      </p>
      <Problem message={trouble} />
    </Dialog>
  );
}
