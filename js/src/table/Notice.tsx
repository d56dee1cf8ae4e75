import type { JSX } from "preact";
import { Button } from "../kit/Button";
import { useKit } from "../kit/context";
import { Banner } from "../kit/Frame";
import type { TableSnapshot } from "../wire/table";

/** What the host has to say about files and seats. */
export function Notice({ snapshot }: { snapshot: TableSnapshot }): JSX.Element | null {
  const { words, link } = useKit();
  if (!snapshot.notice) return null;
  return (
    <Banner name="notice" text={words.say(snapshot.notice)}>
      <Button name="dismiss-notice" onClick={() => link.send({ type: "dismiss-notice" })}>
        {words.t("close")}
      </Button>
    </Banner>
  );
}
