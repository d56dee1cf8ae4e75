import type { ComponentChildren, JSX } from "preact";
import { useWords } from "../../kit/context";
import type { Art } from "../../table/art";
import type { Me, RoomSnapshot } from "../../wire/room";
import { Frieze, Screen } from "./Screen";

interface Props {
  snapshot: RoomSnapshot;
  me: Me;
  art: Art;
  cover: ComponentChildren;
}

/** Waiting for the host, with who has come. */
export function Lobby({ snapshot: { names, count, experimentDue }, me, art, cover }: Props): JSX.Element {
  const { t } = useWords();
  return (
    <Screen name="lobby" cover={cover}>
      <Frieze art={art} />
      <div class="panel leaf centred" role="status">
        <h2>{t("room.welcome", { name: me.name })}</h2>
        <p>{t(experimentDue ? "room.waiting.experiment" : "room.waiting")}</p>
      </div>
      <div class="panel leaf">
        <h3>{t("room.count", { count })}</h3>
        <ul class="guests">
          {names.map((name) => (
            <li key={name} data-own={name === me.name}>
              <bdi>{name}</bdi>
            </li>
          ))}
          {count > names.length && (
            <li class="soft more">{t("room.more", { count: count - names.length })}</li>
          )}
        </ul>
      </div>
      {!experimentDue && (
        <div class="panel leaf">
          <h3>{t("rules.aim")}</h3>
          <p>
            {t("room.aim")} {t("tip.aim")}
          </p>
        </div>
      )}
    </Screen>
  );
}
