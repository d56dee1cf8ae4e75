import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { useKit } from "../../kit/context";
import { Dialog } from "../../kit/Dialog";
import type { Phrase } from "../../wire/messages";
import type { Files, Saved, SavedGame, TableSnapshot } from "../../wire/table";
import { shorten } from "../telling";
import { Problem } from "./fields";

export function SaveGame({ onClose }: { onClose: () => void }): JSX.Element {
  const { words, link } = useKit();
  const { t } = words;
  const [name, setName] = useState("modern-art.json");
  const [refusal, setRefusal] = useState<Phrase | null>();
  const [saved, setSaved] = useState<string>();
  const replace = refusal?.key === "refused.file-exists";

  async function save(): Promise<void> {
    const { refused, data } = await link.send<Saved>({ type: "save", name, replace });
    setRefusal(refused);
    setSaved(data?.file);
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
          data-enter={replace ? undefined : "confirm"}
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
  const [games, setGames] = useState<SavedGame[]>();
  const [refusal, setRefusal] = useState<Phrase | null>();
  useEffect(() => {
    void link.send<Files>({ type: "files" }).then(({ data }) => setGames(data?.games ?? []));
  }, [link]);

  async function open(name: string): Promise<void> {
    const { refused } = await link.send({ type: "open", name, epoch: snapshot.epoch });
    if (refused) setRefusal(refused);
    else onClose();
  }

  return (
    <Dialog name="open" title={t("open")} onClose={onClose}>
      <p class="soft">{t(games?.length === 0 ? "open.none" : "open.where")}</p>
      <Problem message={refusal} />
      <div class="fields saved-games">
        {games?.map((game) => (
          <Button key={game.file} name="file" onClick={() => open(game.file)}>
            <Summary game={game} />
          </Button>
        ))}
      </div>
    </Dialog>
  );
}

function Summary({ game }: { game: SavedGame }): JSX.Element {
  const { t, say, language } = useKit().words;
  const { file, modified, players = [], round, rounds, moves, over, damage } = game;
  const when = new Date(modified * 1000).toLocaleString(language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const names = players.map((name) => (name === "You" ? t("you") : shorten(name, 20)));
  const stands = over ? t("open.over") : t("open.stands", { round, rounds, move: moves });
  return (
    <>
      <bdi>{file}</bdi>
      <br />
      <small class={damage ? "bad" : "soft"}>
        {damage ? t("open.damaged", { cause: say(damage) }) : <bdi>{names.join(", ")}</bdi>}
        <br />
        {damage ? when : `${stands} · ${when}`}
      </small>
    </>
  );
}
