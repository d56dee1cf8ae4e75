import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { useWords } from "../../kit/context";
import { Scroller } from "../../kit/Dialog";
import { isCompact, useFit } from "../../kit/fit";
import { memo } from "../../kit/memo";
import type { Phrase } from "../../wire/messages";
import type { Door, ProjectorSnapshot } from "../../wire/room";
import { useActions } from "../actions";
import { Advice } from "./Advice";
import { Address, QrCode } from "./link";
import { People } from "./People";

const PATIENCE_MS = 45_000;

/** Whether the room has been open to phones for a while, and none has found it. */
function useUnreached({ reach, visited, link }: Door): boolean {
  const waiting = reach !== "local" && !visited;
  const [late, setLate] = useState(false);
  useEffect(() => {
    setLate(false);
    const timer = waiting ? setTimeout(() => setLate(true), PATIENCE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [waiting, link]);
  return waiting && late;
}

export function Joining({ snapshot }: { snapshot: ProjectorSnapshot }): JSX.Element {
  const { t } = useWords();
  const { door, members, locked, match } = snapshot;
  const unreached = useUnreached(door);
  const advising = unreached && members.length === 0;
  const parts = (
    <>
      <p class="short-link panel" style={{ "--letters": door.link.lastIndexOf("/") + 1 }}>
        <Address link={door.link} />
      </p>
      <Entrance door={door} locked={locked} unreached={unreached} />
      <People members={members} locked={locked} link={door.link} playing={match?.stage === "running"}>
        {advising && (
          <div class="unreached">
            <h3>{t("projector.advice.nobody")}</h3>
            <Advice door={door} />
          </div>
        )}
      </People>
    </>
  );
  return isCompact(useFit()) ? (
    <Scroller class="joining" label={t("projector.screen.joining")}>
      {parts}
    </Scroller>
  ) : (
    <div class="joining">{parts}</div>
  );
}

const Entrance = memo((props: { door: Door; locked: boolean; unreached: boolean }): JSX.Element => {
  const { door, locked, unreached } = props;
  const { t, say } = useWords();
  const { open } = useActions();
  return (
    <div class="entrance panel" data-reach={door.reach}>
      {door.reach !== "local" && <h3>{t(locked ? "projector.scan.locked" : "projector.scan")}</h3>}
      <QrCode rows={door.qr} label={t("projector.qr")} />
      {door.reach !== "local" && door.notice && <p class="obstacle">{say(door.notice)}</p>}
      {door.reach === "local" ? (
        <LocalOnly notice={door.notice} />
      ) : (
        <div class="actions">
          <Button name="advice" look={unreached ? "main" : "plain"} onClick={() => open({ name: "advice" })}>
            {t("projector.advice")}
          </Button>
          {door.reach === "lan" && (
            <Button name="close-lan" onClick={() => open({ name: "close-lan" })}>
              {t("projector.lan.close")}
            </Button>
          )}
        </div>
      )}
    </div>
  );
});

/** Why phones cannot come in. With a `notice`, opening the room to the network would not help. */
function LocalOnly({ notice }: { notice: Phrase | null | undefined }): JSX.Element {
  const { t, say } = useWords();
  const { ask } = useActions();
  return (
    <div class="obstacle">
      <h3>{t("projector.local")}</h3>
      {!notice && (
        <Button name="open-lan" look="main" onClick={() => ask({ type: "lan", on: true })}>
          {t("projector.lan.open")}
        </Button>
      )}
      <p>{notice ? say(notice) : t("projector.lan.plain")}</p>
      {notice?.key === "room.door.no-network" && (
        <Button name="stay-local" onClick={() => ask({ type: "lan", on: false })}>
          {t("projector.lan.stay")}
        </Button>
      )}
    </div>
  );
}
