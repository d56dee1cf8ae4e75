import type { JSX } from "preact";
import { Button } from "../kit/Button";
import { useWords } from "../kit/context";
import { Dialog } from "../kit/Dialog";
import { Problem } from "../table/dialogs/fields";
import type { Intent } from "../wire/room";
import { useActions, useSubmit } from "./actions";

interface Props {
  intent: Intent;
  title: string;
  /** What follows from it. */
  text: string;
  yes: string;
}

/** Asks before something that a class would notice. The focus is on the harmless answer. */
export function Confirm({ intent, title, text, yes }: Props): JSX.Element {
  const { t } = useWords();
  const { open } = useActions();
  const [submit, refusal] = useSubmit();
  const onClose = (): void => open(null);
  const actions = (
    <>
      <Button name="cancel" primary onClick={onClose}>
        {t("cancel")}
      </Button>
      <Button name="confirm" look="main" onClick={() => submit(intent)}>
        {yes}
      </Button>
    </>
  );
  return (
    <Dialog name={intent.type} title={title} onClose={onClose} actions={actions}>
      <p>{text}</p>
      <Problem message={refusal} />
    </Dialog>
  );
}
