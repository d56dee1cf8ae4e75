import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { useKit } from "../../kit/context";
import { saveFile } from "../../kit/saving";
import { Problem } from "../../table/dialogs/fields";
import type { Phrase } from "../../wire/messages";
import type { GameFile } from "../../wire/room";

/** Saves the person's own game, as a file that `ma.Replay` opens. */
export function Download(): JSX.Element {
  const { words, link } = useKit();
  const [refusal, setRefusal] = useState<Phrase | null>();

  async function download(): Promise<void> {
    const { data, refused } = await link.send<GameFile>({ type: "download" });
    setRefusal(refused);
    if (data) saveFile(data, "application/json");
  }

  return (
    <>
      <Button name="download" icon="download" onClick={download}>
        {words.t("room.download")}
      </Button>
      {refusal && <Problem message={refusal} />}
    </>
  );
}
