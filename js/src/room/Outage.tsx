import type { JSX } from "preact";
import { Button } from "../kit/Button";
import { useWords } from "../kit/context";

export type Trouble = "connecting" | "offline" | "slow" | "closed" | "full" | "tabs";

/** Lies over a screen that may be out of date, so that nothing on it can be pressed. */
export function Outage({ trouble }: { trouble: Trouble }): JSX.Element {
  const { t } = useWords();
  const title = t(`room.line.${trouble}`);
  return (
    <div class="veil outage">
      <div class="dialog" role="dialog" aria-label={title} data-dialog={trouble} tabIndex={-1}>
        <div role="alert">
          <h2>{title}</h2>
          <p>{t(`room.line.${trouble}.more`)}</p>
        </div>
        {trouble === "tabs" && (
          <Button name="retry" look="main" primary onClick={() => location.reload()}>
            {t("room.retry")}
          </Button>
        )}
      </div>
    </div>
  );
}
