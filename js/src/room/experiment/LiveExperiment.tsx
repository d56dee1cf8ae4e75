import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import { Experiment } from "../../classroom/Experiment";
import { type Outcome, outcomeOf } from "../../classroom/outcome";
import { isSequence, usePlay } from "../../classroom/play";
import { Briefing } from "../../classroom/Rules";
import { Bidders } from "../../classroom/saleroom/Bidders";
import { PostedSale } from "../../classroom/saleroom/PostedSale";
import { Result } from "../../classroom/saleroom/Result";
import { WrittenBid, WrittenBids } from "../../classroom/saleroom/WrittenBid";
import { nextLabel } from "../../classroom/sentences/results";
import { Button } from "../../kit/Button";
import { useSound } from "../../kit/SoundSwitch";
import type { ExperimentSnapshot, GroupSale, InRoom, Sale } from "../../wire/classroom";
import { Countdown } from "./Countdown";
import { isBeyond } from "./clock";
import { GroupClockSale } from "./GroupClockSale";
import { Awaiting, Pending } from "./Pending";
import { Sequence } from "./Sequence";
import { groupAnnouncement } from "./sentences";

interface Props {
  snapshot: ExperimentSnapshot;
  room: InRoom;
  cover: ComponentChildren;
}

export function isToBid({ phase, room }: ExperimentSnapshot): boolean {
  return phase === "bid" && Boolean(room?.asked);
}

/** An experiment against classmates, at the room's pace. */
export function LiveExperiment({ snapshot, room, cover }: Props): JSX.Element {
  const { phase, sale, token } = snapshot;
  useSound("turn", isToBid(snapshot) ? token : null);
  const status = phase !== "debrief" && <Countdown room={room} pressing={isToBid(snapshot)} />;
  return (
    <Experiment snapshot={snapshot} announce={groupAnnouncement} status={status} cover={cover}>
      {sale && room.sale ? (
        <Saleroom key={`${snapshot.treatment}-${snapshot.round}`} sale={sale} group={room.sale} />
      ) : (
        <Beginning key={snapshot.treatment} late={phase === "late"} />
      )}
    </Experiment>
  );
}

function Onward({ label }: { label: string }): JSX.Element {
  const { act, snapshot } = usePlay();
  if (!snapshot.room?.asked) return <Awaiting />;
  return (
    <Button name="next" look="main" primary shortcut="N" onClick={() => act({ type: "ready" })}>
      {label}
    </Button>
  );
}

function Beginning({ late }: { late: boolean }): JSX.Element {
  const { t, snapshot, terms } = usePlay();
  const isLast = snapshot.round === terms.rounds && snapshot.treatment === snapshot.treatments.length;
  return (
    <div class="lobby panel">
      <Briefing title={late ? t(isLast ? "room.lab.late.last" : "room.lab.late") : undefined}>
        {late ? <Awaiting text={t("room.lab.awaiting.round")} /> : <Onward label={t("room.lab.ready")} />}
      </Briefing>
    </div>
  );
}

function Saleroom({ sale, group }: { sale: Sale; group: GroupSale }): JSX.Element {
  const play = usePlay();
  const { t, snapshot, terms } = play;
  const { clock } = group;
  const outcome = outcomeOf(snapshot);
  const seen = useRef<{ step: number; price: number }>(null);

  /** The screen's clock ran on while the news was on its way. */
  function overshoot({ entry: { price }, absent }: Outcome): string | undefined {
    const passed = seen.current && price != null && isBeyond(seen.current, seen.current.price, price);
    return passed && !absent ? t("room.lab.overshoot") : undefined;
  }
  function moment(): JSX.Element {
    if (outcome)
      return (
        <Result sale={sale} outcome={outcome} remark={overshoot(outcome)}>
          <Onward label={nextLabel(play)} />
        </Result>
      );
    if (!isToBid(snapshot)) return <Pending sale={sale} group={group} />;
    if (terms.price != null) return <PostedSale sale={sale} price={terms.price} />;
    return terms.demand > 1 ? (
      <WrittenBids sale={sale} />
    ) : (
      <WrittenBid key={group.prices.length} sale={sale} />
    );
  }
  function above(): JSX.Element | false {
    if (isSequence(terms)) return <Sequence group={group} />;
    return (
      !sale.result?.awards.length && (
        <Bidders sale={sale} own={outcome ? outcome.entry.bid : group.own?.[0]} />
      )
    );
  }
  return (
    <div class="saleroom panel">
      {clock && !outcome ? (
        <GroupClockSale
          sale={sale}
          group={group}
          clock={clock}
          onShown={(price) => (seen.current = { step: clock.step, price })}
        />
      ) : (
        <>
          {above()}
          {moment()}
        </>
      )}
    </div>
  );
}
