import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { useKit } from "../../kit/context";
import type { LiveState } from "../../wire/live";
import type { ProjectorSnapshot } from "../../wire/room";
import { Joining } from "../joining/Joining";
import type { Screen } from "../screens";
import { Programme } from "./Programme";
import { Round } from "./Round";
import { Bids } from "./results/Bids";
import { Curse } from "./results/Curse";
import { Leaders } from "./results/Leaders";
import { Outcomes } from "./results/Outcomes";
import { Ticker } from "./Turnout";

interface Props {
  snapshot: ProjectorSnapshot;
  live: LiveState;
  screen: Screen;
}

function Content({ snapshot, live, screen }: Props): JSX.Element {
  if (screen === "joining") return <Joining snapshot={snapshot} />;
  if (screen === "outcomes") return <Outcomes live={live} />;
  if (screen === "curse") return <Curse live={live} />;
  if (screen === "leaders") return <Leaders live={live} />;
  return <Bids live={live} />;
}

/** The round's screen turns into the class's bids when the round closes. */
export function LiveScreen(props: Props): JSX.Element {
  const { snapshot, live, screen } = props;
  const { link } = useKit();
  // A reloaded page starts from the last snapshot, whose time left is out of date. Any intent brings a new one.
  useEffect(() => link.tell({ type: "language", language: snapshot.language }), []);
  if (screen === "round" && live.phase !== "result") return <Round snapshot={snapshot} live={live} />;
  return (
    <>
      {live.stage === "running" && <Ticker live={live} />}
      <Content {...props} />
      {live.stage === "ready" && <Programme live={live} />}
    </>
  );
}
