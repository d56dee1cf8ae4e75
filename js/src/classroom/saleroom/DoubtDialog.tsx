import type { JSX } from "preact";
import { Button } from "../../kit/Button";
import { Dialog } from "../../kit/Dialog";
import { type Doubt, usePlay } from "../play";

/** The way back has the focus, and `Guard` drops a second tap, so no double press confirms the amount. */
export function DoubtDialog({ doubt, onClose }: { doubt: Doubt; onClose: () => void }): JSX.Element {
  const { t, terms, snapshot } = usePlay();
  const { amount } = doubt;
  function confirm(): void {
    onClose();
    doubt.onConfirm();
  }
  return (
    <Dialog
      name="doubt"
      title={t("lab.doubt", { amount })}
      onClose={onClose}
      actions={
        <>
          <Button name="confirm" onClick={confirm}>
            {t("lab.doubt.yes", { amount })}
          </Button>
          <Button name="change" look="main" primary onClick={onClose}>
            {t("lab.doubt.no")}
          </Button>
        </>
      }
    >
      <p role="alert">{t(`lab.doubt.why.${terms.market.kind}`, { signal: snapshot.sale?.signal })}</p>
    </Dialog>
  );
}
