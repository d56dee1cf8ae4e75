import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { useKit } from "../../kit/context";
import type { Art } from "../../table/art";
import { Problem } from "../../table/dialogs/fields";
import type { Phrase } from "../../wire/messages";
import type { RoomSnapshot } from "../../wire/room";
import { Frieze, Screen } from "./Screen";

interface Props {
  snapshot: RoomSnapshot;
  art: Art;
  cover: ComponentChildren;
}

/** Asks for a name. One that is taken may be claimed, and the host then decides. */
export function Entrance({ snapshot, art, cover }: Props): JSX.Element {
  const { words, link } = useKit();
  const { t } = words;
  const { title, locked, claim, parted } = snapshot;
  const [name, setName] = useState("");
  const [refusal, setRefusal] = useState<Phrase | null>();
  const taken = refusal?.key === "room.refused.name-taken";

  async function ask(type: "join" | "claim"): Promise<void> {
    const { refused } = await link.send({ type, name });
    setRefusal(refused);
  }

  if (claim)
    return (
      <Screen name="claim" cover={cover}>
        <Frieze art={art} />
        <div class="panel leaf centred" role="status">
          <h2>{t("room.claim.title")}</h2>
          <p>{t("room.claim.about", { name: claim.name })}</p>
          <b class="claim-number">{claim.number}</b>
        </div>
        <Button name="cancel-claim" onClick={() => link.send({ type: "claim", name: null })}>
          {t("cancel")}
        </Button>
      </Screen>
    );

  return (
    <Screen name="entrance" cover={cover}>
      <Frieze art={art} />
      <div class="panel leaf">
        <h2>
          <bdi>{title}</bdi>
        </h2>
        {parted && (
          <p class="parted" role="alert" data-parted={parted}>
            {t(`room.parted.${parted}`)}
          </p>
        )}
        {locked && <p data-locked>{t("room.locked")}</p>}
        <label class="stacked">
          <span>{t("room.name")}</span>
          <input
            name="name"
            data-primary
            data-enter={locked ? "claim" : "join"}
            autocomplete="off"
            autocapitalize="words"
            autocorrect="off"
            spellcheck={false}
            enterKeyHint="go"
            maxLength={100}
            value={name}
            onInput={(event) => {
              setName(event.currentTarget.value);
              setRefusal(null);
            }}
          />
        </label>
        {!locked && (
          <Button name="join" look="main" onClick={() => ask("join")}>
            {t("room.join")}
          </Button>
        )}
        <Problem message={refusal} />
        {(locked || taken) && (
          <Button name="claim" look={locked ? "main" : "plain"} onClick={() => ask("claim")}>
            {t("room.claim")}
          </Button>
        )}
      </div>
    </Screen>
  );
}
