import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Button } from "../../kit/Button";
import type { PriceClock, Sale } from "../../wire/classroom";
import { usePlay } from "../play";
import { Dial } from "../saleroom/Dial";
import { AmountField, Complaint, useAmount } from "../saleroom/fields";
import { submitLimit } from "../saleroom/submitting";
import { limitNote, question, wayOf } from "../sentences/asking";

const ASK_AGAIN_MS = 2000;

/** The kernel moves the clock on only once we say that this tick is on screen. */
function useReceipt({ tick, state, wait }: PriceClock): void {
  const { act } = usePlay();
  const send = useRef(act);
  send.current = act;
  const found = useRef(state);
  useEffect(() => {
    // A view that opens on a running clock, as after a reload, has taken the student by surprise.
    if (found.current === "running") send.current({ type: "pause" });
  }, []);
  useEffect(() => {
    if (state !== "running" && state !== "stopped") return;
    const report = (): void => void send.current({ type: "seen", tick, stopped: state === "stopped" });
    // The second report goes unanswered if the kernel is busy or dead, and the frame then says so.
    const timers = [wait * 1000, wait * 1000 + ASK_AGAIN_MS].map((delay) => setTimeout(report, delay));
    return () => timers.forEach(clearTimeout);
  }, [tick, state, wait]);
}

export function ClockSale({ sale, clock }: { sale: Sale; clock: PriceClock }): JSX.Element {
  const play = usePlay();
  const { t, act, terms } = play;
  const moment = useRef<HTMLDivElement>(null);
  const limit = useAmount(clock.limit ? play.short(clock.limit) : "");
  const { state, tick } = clock;
  const way = wayOf(terms);
  const still = state === "ready" || state === "paused";
  useReceipt(clock);
  function run(): void {
    submitLimit(
      play,
      sale,
      limit.typed,
      (amount) => {
        moment.current?.scrollIntoView({ block: "nearest" });
        act({ type: "run", amount });
      },
      clock.limit,
    );
  }
  return (
    <div class="moment" ref={moment} data-clock={state}>
      <h3>{question(play, sale)}</h3>
      <div class="prop">
        <Dial clock={clock} sale={sale} caption={state === "paused" ? t("lab.clock.paused") : undefined} />
      </div>
      <div class="notes">
        {still ? (
          <AmountField amount={limit} label={t(`lab.limit.${way}`)} enter="run" />
        ) : (
          clock.limit != null && <p class="soft">{limitNote(play, clock.limit)}</p>
        )}
        <Complaint />
      </div>
      <div class="actions">
        {still && (
          <Button key="run" name="run" look="main" icon="play" shortcut="S" primary onClick={run}>
            {t(state === "ready" ? "lab.clock.start" : "lab.clock.resume")}
          </Button>
        )}
        {state === "ready" ? (
          <Button key="pass" name="pass" shortcut="P" onClick={() => act({ type: "pass" })}>
            {t("lab.pass")}
          </Button>
        ) : (
          <Button
            key={`stop-${still}`}
            name="stop"
            look={still ? "plain" : "main"}
            shortcut={way === "dutch" ? "B" : "P"}
            primary={!still && clock.limit == null}
            off={state === "stopped"}
            onClick={() => act({ type: "stop", tick })}
          >
            {t(`lab.stop.${way}`)}
          </Button>
        )}
        {!still && (
          <Button
            key="pause"
            name="pause"
            primary={clock.limit != null}
            icon="pause"
            shortcut="S"
            onClick={() => act({ type: "pause" })}
          >
            {t("lab.clock.pause")}
          </Button>
        )}
      </div>
    </div>
  );
}
