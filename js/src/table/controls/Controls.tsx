import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { useKit } from "../../kit/context";
import type { HandCard, TableSnapshot } from "../../wire/table";
import { useBoard, useScene } from "../scene";
import { askedPerson, questionOf } from "../status";
import { Prompt } from "./AmountField";
import { OpenBidding } from "./OpenBidding";
import { AmountQuestion, CardQuestion, YesOrNo } from "./Questions";
import { SharedBidding } from "./SharedBidding";

export function Controls({ snapshot, picked }: { snapshot: TableSnapshot; picked?: HandCard }): JSX.Element {
  const board = useBoard();
  const { tell } = useScene();
  const { t } = useKit().words;
  const { lot, decision } = board;
  const { people } = snapshot;
  const [first] = people;
  const shared = people.length > 1;
  if (lot?.auction === "open" && first) {
    if (!shared)
      return <OpenBidding key={questionOf(first)} lot={lot} person={first} toAct={snapshot.board.toAct} />;
    if (board.seat != null || snapshot.curtain != null) return <Prompt text={t("shared.peeking")} />;
    return (
      <SharedBidding
        key={questionOf(first)}
        lot={lot}
        people={people}
        toAct={snapshot.board.toAct}
        shouting={snapshot.options.shouting}
      />
    );
  }
  if (snapshot.passesForYou) return <p class="prompt soft idle">{t("ask.noMatch")}</p>;
  const person = askedPerson(snapshot);
  if (!person) {
    const fist = lot?.fist ?? null;
    const text = fist == null ? tell.waiting(board) : t(fist ? "ownFist" : "ownFist.empty", { amount: fist });
    return <p class="prompt soft idle">{text}</p>;
  }
  const key = questionOf(person);
  const props = { person, address: shared ? `${tell.name(person.seat)}: ` : "" };
  if (decision === "offer" || decision === "add")
    return <CardQuestion key={key} {...props} verb={decision} picked={picked} />;
  if (decision === "buy" || decision === "reveal" || !lot)
    return <YesOrNo key={key} {...props} verb={lot ? "buy" : "reveal"} />;
  return <AmountQuestion key={key} {...props} lot={lot} />;
}

/** The time that is left to bid. The kernel keeps it; this shows it, and says that somebody can see it. */
export function CountdownBar({
  call,
  run,
  seconds,
}: {
  call: number;
  run: number;
  seconds: number;
}): JSX.Element {
  const { sight, words } = useKit();
  useLayoutEffect(() => {
    if (call > 0) sight.confirm();
  }, [call, run, sight]);
  const calls = [2, 1, 0];
  return (
    <div class="countdown" role="img" aria-label={words.t("countdown")} data-call={call} data-run={run}>
      {calls.map((part) => (
        <i
          key={`${run}-${part}`}
          data-state={part < call ? "gone" : part === call ? "going" : "left"}
          style={{ animationDuration: `${seconds / calls.length}s` }}
        />
      ))}
    </div>
  );
}
