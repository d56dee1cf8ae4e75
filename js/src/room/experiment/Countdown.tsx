import type { JSX } from "preact";
import { useWords } from "../../kit/context";
import { Icon } from "../../kit/Icon";
import type { InRoom } from "../../wire/classroom";
import { useSecondsLeft } from "../seconds";

const HURRY_SECONDS = 10;

/** How long the room waits at most, or that it is paused. It is `pressing` if silence costs a round. */
export function Countdown({ room, pressing }: { room: InRoom; pressing: boolean }): JSX.Element {
  const { t } = useWords();
  const seconds = useSecondsLeft(room.paused ? null : room.left, room);
  const hurry = pressing && seconds != null && seconds <= HURRY_SECONDS;
  return (
    <p class="countdown" data-state={room.paused ? "paused" : hurry ? "hurry" : "calm"}>
      {room.paused && (
        <b>
          <Icon name="pause" /> {t("lab.clock.paused")}
        </b>
      )}
      {seconds != null && (
        <b role="timer" aria-label={t("room.lab.left", { count: seconds })}>
          <Icon name="timer" /> {t("seconds", { seconds })}
        </b>
      )}
      <span class="unseen" role="alert">
        {hurry && t("room.lab.hurry")}
      </span>
    </p>
  );
}
