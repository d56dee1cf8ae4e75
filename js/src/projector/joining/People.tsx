import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { useWords } from "../../kit/context";
import { Scroller } from "../../kit/Dialog";
import { memo } from "../../kit/memo";
import type { Member } from "../../wire/room";
import { useActions } from "../actions";

const FEW = 12;
const CROWD = 40;

interface Props {
  members: Member[];
  locked: boolean;
  link: string;
  playing: boolean;
  /** Shown in place of the names while there are none. */
  children?: ComponentChildren;
}

export function People({ members, locked, link, playing, children }: Props): JSX.Element {
  const { t, language } = useWords();
  const { ask } = useActions();
  const [search, setSearch] = useState("");
  const searchable = members.length > FEW;
  const fold = (text: string): string =>
    text.toLocaleLowerCase(language).normalize("NFD").replace(/\p{M}/gu, "");
  const wanted = searchable ? fold(search.trim()) : "";
  const found = wanted ? members.filter(({ name }) => fold(name).includes(wanted)) : members;
  const away = members.filter((member) => member.away).length;
  return (
    <div class="people panel" data-crowd={members.length > CROWD ? "many" : searchable ? "some" : "few"}>
      <div class="people-head">
        <h2 data-count={members.length}>{t("projector.people", { count: members.length })}</h2>
        {away > 0 && <span class="soft">{t("projector.away.count", { count: away })}</span>}
        {searchable && (
          <input
            type="search"
            name="search"
            aria-label={t("projector.search")}
            placeholder={t("projector.search")}
            autocomplete="off"
            value={search}
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
        )}
      </div>
      <Scroller class="roll" label={t("projector.people.list")}>
        {found.length > 0 ? (
          <Names members={found} playing={playing} />
        ) : (
          children || (
            <p class="empty soft">{t(wanted ? "projector.search.none" : "projector.people.none")}</p>
          )
        )}
      </Scroller>
      {members.length > 0 && <small class="soft">{t("projector.member.edit")}</small>}
      <div class="actions">
        <a
          class="button"
          data-name="play-too"
          href={link}
          target="_blank"
          rel="noopener noreferrer"
          title={t("projector.playToo.how")}
        >
          {t("projector.playToo")}
        </a>
        <Button name="lock" onClick={() => ask({ type: "lock", on: !locked })}>
          {t(locked ? "projector.unlock" : "projector.lock")}
        </Button>
        {locked && <b class="locked">{t("projector.locked")}</b>}
      </div>
    </div>
  );
}

/** The latest come first, so that each sees their name arrive in a list of any length. */
const Names = memo(({ members, playing }: { members: Member[]; playing: boolean }): JSX.Element => {
  const { t } = useWords();
  const { open } = useActions();
  return (
    <ul>
      {[...members].reverse().map(({ id, name, away, table }) => (
        <li key={id}>
          <button
            type="button"
            class="member"
            data-member={id}
            data-away={away}
            onClick={() => open({ name: "member", id })}
          >
            <bdi>{name}</bdi>
            {away ? (
              <small>{t("projector.away")}</small>
            ) : (
              playing && table == null && <small>{t("projector.unseated")}</small>
            )}
          </button>
        </li>
      ))}
    </ul>
  );
});
