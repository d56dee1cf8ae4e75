import type { JSX } from "preact";
import { Button } from "../../kit/Button";
import type { ExperimentSnapshot, Sale } from "../../wire/classroom";
import { Experiment } from "../Experiment";
import { outcomeOf } from "../outcome";
import { usePlay } from "../play";
import { Briefing } from "../Rules";
import { Bidders } from "../saleroom/Bidders";
import { PostedSale } from "../saleroom/PostedSale";
import { Result } from "../saleroom/Result";
import { WrittenBid } from "../saleroom/WrittenBid";
import { announcement } from "../sentences/announcement";
import { nextLabel } from "../sentences/results";
import { ClockSale } from "./ClockSale";
import { AskName, AskResume } from "./SignIn";

/** An experiment against robots, at the student's own pace. */
export function Solo({ snapshot }: { snapshot: ExperimentSnapshot }): JSX.Element {
  const { phase, sale } = snapshot;
  return (
    <Experiment snapshot={snapshot} announce={announcement}>
      {sale ? (
        <Saleroom key={`${snapshot.treatment}-${snapshot.round}`} sale={sale} />
      ) : (
        <div class="lobby panel" key={snapshot.token}>
          {phase === "name" ? <AskName /> : phase === "resume" ? <AskResume /> : <Beginning />}
        </div>
      )}
    </Experiment>
  );
}

function Beginning(): JSX.Element {
  const { t, act, snapshot, terms } = usePlay();
  const { round } = snapshot;
  return (
    <Briefing>
      <Button name="next" look="main" primary onClick={() => act({ type: "next" })}>
        {t(round > 1 ? "lab.carryOn" : "lab.begin", { round, count: terms.rounds })}
      </Button>
    </Briefing>
  );
}

/** The bidders, and the moment of this format. */
function Saleroom({ sale }: { sale: Sale }): JSX.Element {
  const play = usePlay();
  const { snapshot, terms, act } = play;
  const outcome = outcomeOf(snapshot);
  return (
    <div class="saleroom panel">
      {!(outcome && terms.rule) && <Bidders sale={sale} own={outcome?.entry.bid} />}
      {outcome ? (
        <Result sale={sale} outcome={outcome}>
          <Button name="next" look="main" primary shortcut="N" onClick={() => act({ type: "next" })}>
            {nextLabel(play)}
          </Button>
        </Result>
      ) : sale.clock ? (
        <ClockSale sale={sale} clock={sale.clock} />
      ) : terms.price != null ? (
        <PostedSale sale={sale} price={terms.price} />
      ) : (
        <WrittenBid sale={sale} />
      )}
    </div>
  );
}
