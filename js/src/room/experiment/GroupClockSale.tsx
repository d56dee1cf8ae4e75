import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { pass, usePlay } from "../../classroom/play";
import { Bidders } from "../../classroom/saleroom/Bidders";
import { Dial } from "../../classroom/saleroom/Dial";
import { AmountField, Complaint, useAmount } from "../../classroom/saleroom/fields";
import { submitLimit } from "../../classroom/saleroom/submitting";
import { limitNote, question, wayOf } from "../../classroom/sentences/asking";
import { Button } from "../../kit/Button";
import type { GroupClock, GroupSale, Sale } from "../../wire/classroom";
import { priceAt, stoppedAt } from "./clock";
import { Awaiting } from "./Pending";
import { isReplaced } from "./sentences";
import { useTicking } from "./ticking";

interface Props {
  sale: Sale;
  group: GroupSale;
  clock: GroupClock;
  /** Is told the price up to which the student seems to be in the sale. */
  onShown: (price: number) => void;
}

/** The student says that they are in, and then stops the clock by a press or a limit. */
export function GroupClockSale({ sale, group, clock, onShown }: Props): JSX.Element {
  const play = usePlay();
  const { t, act, terms, short } = play;
  const way = wayOf(terms);
  const limit = group.own?.[0];
  const field = useAmount(limit ? short(limit) : "");
  // A press shows at once, and is taken back only if the room refuses it.
  const [pressed, setPressed] = useState<number | null>(null);
  const { tick, poised } = useTicking(clock);
  const running = priceAt(clock, tick);
  const stopped = (poised && tick === 0 ? null : stoppedAt(clock, running, limit)) ?? pressed;
  const replaced = isReplaced(sale, group);
  const entering = group.own == null && !replaced;
  const isIn = !entering && !replaced && limit !== 0 && stopped == null;
  const price = way === "dutch" ? (stopped ?? running) : running;
  const isSet = field.typed.trim() ? field.value === limit : limit == null;
  if (clock.state !== "ready" && (isIn || stopped != null)) onShown(stopped ?? running);

  const enter = (): void =>
    submitLimit(play, sale, field.typed, (amount) => act({ type: "enter", limit: amount }), limit);
  async function stop(): Promise<void> {
    setPressed(running);
    if (!(await act({ type: "stop-clock", tick }))) setPressed(null);
  }
  function heading(): string {
    if (replaced) return t("room.lab.replaced");
    if (stopped != null) return t(`room.lab.stopped.${way}`, { price: stopped });
    if (limit === 0) return t("room.lab.passed");
    if (limit) return limitNote(play, limit);
    return isIn && clock.state === "ready" ? t("room.lab.entered") : question(play, sale);
  }
  function caption(): string | undefined {
    if (clock.state === "paused") return t("lab.clock.paused");
    if (clock.state === "ready") return t("room.lab.clock.ready");
    return poised ? t("room.lab.clock.poised") : undefined;
  }
  const outside = replaced ? "room.lab.replaced.more" : limit === 0 ? "room.lab.watching" : null;
  return (
    <>
      <Bidders sale={sale} own={limit === 0 ? 0 : stopped} />
      <div class="moment" data-clock={poised && clock.state === "running" ? "poised" : clock.state}>
        <h3 aria-live="polite" data-stopped={stopped ?? undefined}>
          {heading()}
        </h3>
        <div class="prop">
          <Dial clock={{ ...clock, price }} sale={sale} caption={caption()} />
        </div>
        <div class="notes">
          {entering || isIn ? (
            <div class="limit">
              <AmountField
                amount={field}
                label={t(`lab.limit.${way}`)}
                enter={entering ? "enter" : "limit"}
              />
              {isIn && (
                <Button name="limit" off={isSet} onClick={enter}>
                  {t("room.lab.limit")}
                </Button>
              )}
            </div>
          ) : (
            <p class="soft">{t(outside ?? `room.lab.stopped.${way}.more`)}</p>
          )}
          <Complaint />
        </div>
        <div class="actions">
          {entering && (
            <>
              <Button name="enter" look="main" shortcut="S" primary onClick={enter}>
                {t("room.lab.enter")}
              </Button>
              <Button name="pass" shortcut="P" onClick={() => pass(play)}>
                {t("lab.pass")}
              </Button>
            </>
          )}
          {isIn && (
            <Button
              name="stop"
              look="main"
              shortcut={way === "dutch" ? "B" : "P"}
              primary={limit == null}
              off={clock.state === "ready" || (poised && tick === 0)}
              onClick={stop}
            >
              {t(`lab.stop.${way}`)}
            </Button>
          )}
          {!entering && !isIn && <Awaiting text={t("room.lab.awaiting.result")} />}
        </div>
      </div>
    </>
  );
}
