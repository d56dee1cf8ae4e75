import type { JSX } from "preact";
import { Button } from "../../kit/Button";
import { useKit } from "../../kit/context";
import { useFit } from "../../kit/fit";
import type { TableSnapshot } from "../../wire/table";
import { Unseen } from "./Counting";
import { HintCard } from "./Hint";
import { Log } from "./Log";

/** The column beside the podium: the log, below whatever else has been asked for. Only `wide` has room for all. */
export function Aside({ snapshot }: { snapshot: TableSnapshot }): JSX.Element {
  const { words, link } = useKit();
  const { t } = words;
  const { hint } = snapshot;
  const wide = useFit() === "wide";
  if (hint) {
    return (
      <div class="aside">
        <HintCard hint={hint} />
      </div>
    );
  }
  return (
    <div class="aside">
      {snapshot.offersClassic ? (
        <div class="note panel" data-note="classic">
          <p>{t("classic.offer")}</p>
          <Button
            name="classic"
            onClick={() => link.send({ type: "again", classic: true, sameDeal: true, epoch: snapshot.epoch })}
          >
            {t("classic.switch")}
          </Button>
          <Button name="keep-edition" onClick={() => link.send({ type: "keep-edition" })}>
            {t("classic.keep")}
          </Button>
        </div>
      ) : (
        snapshot.offersGuide && (
          <div class="note panel" data-note="guide">
            <p>{t("guide.offer")}</p>
            <Button name="guide" onClick={() => link.send({ type: "guide", on: true })}>
              {t("guide.start")}
            </Button>
            <Button name="no-guide" onClick={() => link.send({ type: "guide", on: false })}>
              {t("guide.decline")}
            </Button>
          </div>
        )
      )}
      {wide && <Unseen />}
      <Log />
    </div>
  );
}
