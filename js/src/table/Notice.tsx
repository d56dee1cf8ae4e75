import type { JSX } from "preact";
import { Button } from "../kit/Button";
import { useKit } from "../kit/context";
import { Banner } from "../kit/Frame";
import type { ReplaySnapshot, TableSnapshot } from "../wire/table";

/** What the host has to say about files and seats, in one banner. */
export function Notice({ snapshot }: { snapshot: TableSnapshot | ReplaySnapshot }): JSX.Element | null {
  const { words, link } = useKit();
  const { t } = words;
  const { notices } = snapshot;
  const offer = notices.find(({ key }) => key === "autosave.later");
  // A settlement has its own button to go on with.
  const waits = snapshot.kind === "table" && snapshot.reopened && !snapshot.settlement && !offer;
  if (notices.length === 0 && !waits) return null;
  const text = [...(waits ? [t("notice.reopened")] : []), ...notices.map(words.say)].join(" ");
  const answer = (take: boolean): unknown =>
    link.send({ type: "later", file: String(offer?.facts?.file), take });
  return (
    <Banner name="notice" text={text}>
      {waits && (
        <Button
          name="go-on"
          look="main"
          onClick={() => link.send({ type: "switch", name: "paused", on: false })}
        >
          {t("resume")}
        </Button>
      )}
      {offer && (
        <>
          <Button name="take-later" look="main" onClick={() => answer(true)}>
            {t("later.take")}
          </Button>
          <Button name="leave-later" onClick={() => answer(false)}>
            {t("later.leave")}
          </Button>
        </>
      )}
      {notices.length > 0 && !offer && (
        <Button name="dismiss-notice" onClick={() => link.send({ type: "dismiss-notice" })}>
          {t("close")}
        </Button>
      )}
    </Banner>
  );
}
