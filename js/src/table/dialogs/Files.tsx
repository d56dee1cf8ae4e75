import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { useKit } from "../../kit/context";
import { Dialog } from "../../kit/Dialog";
import type { Phrase } from "../../wire/messages";
import type { Files, TableSnapshot } from "../../wire/table";
import { Problem } from "./fields";

export function SaveGame({ onClose }: { onClose: () => void }): JSX.Element {
  const { words, link } = useKit();
  const { t } = words;
  const [name, setName] = useState("modern-art.json");
  const [refusal, setRefusal] = useState<Phrase | null>();
  const [saved, setSaved] = useState<string>();
  const replace = refusal?.key === "refused.file-exists";

  async function save(): Promise<void> {
    const { refused, data } = await link.send<Files>({ type: "save", name, replace });
    setRefusal(refused);
    setSaved(data?.files[0]);
  }

  function rename(to: string): void {
    setName(to);
    setRefusal(undefined);
    setSaved(undefined);
  }

  return (
    <Dialog
      name="save"
      title={t("save")}
      onClose={onClose}
      actions={
        <Button name="confirm" look="main" onClick={saved ? onClose : save}>
          {t(saved ? "close" : replace ? "save.replace" : "save")}
        </Button>
      }
    >
      <p class="soft">{t("save.where")}</p>
      <label class="field">
        <span>{t("save.name")}</span>
        <input
          name="file"
          data-primary
          value={name}
          autocomplete="off"
          onInput={(event) => rename(event.currentTarget.value)}
          onKeyDown={(event) => event.key === "Enter" && !replace && (saved ? onClose() : save())}
        />
      </label>
      <Problem message={refusal} />
      <p class="good saved" role="status">
        {saved && t("save.done", { file: saved })}
      </p>
    </Dialog>
  );
}

export function OpenGame({
  snapshot,
  onClose,
}: {
  snapshot: TableSnapshot;
  onClose: () => void;
}): JSX.Element {
  const { words, link } = useKit();
  const { t } = words;
  const [files, setFiles] = useState<string[]>();
  const [refusal, setRefusal] = useState<Phrase | null>();
  useEffect(() => {
    void link.send<Files>({ type: "files" }).then(({ data }) => setFiles(data?.files ?? []));
  }, [link]);

  async function open(name: string): Promise<void> {
    const { refused } = await link.send({ type: "open", name, epoch: snapshot.epoch });
    if (refused) setRefusal(refused);
    else onClose();
  }

  return (
    <Dialog name="open" title={t("open")} onClose={onClose}>
      <p class="soft">
        {t(files?.length === 0 ? "open.none" : "open.where")}{" "}
        {snapshot.canUndo && !snapshot.board.final && t("setup.ends")}
      </p>
      <Problem message={refusal} />
      <div class="fields">
        {files?.map((name) => (
          <Button key={name} name="file" onClick={() => open(name)}>
            {name}
          </Button>
        ))}
      </div>
    </Dialog>
  );
}
