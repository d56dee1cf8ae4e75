import { useEffect, useState } from "preact/hooks";
import type { LiveState } from "../wire/live";
import type { ProjectorSnapshot } from "../wire/room";
import type { Actions } from "./actions";
import { cursed, played } from "./live/terms";

type LiveTab = "round" | "bids" | "outcomes" | "curse" | "leaders";
export type Tab = "joining" | "tables" | "prices" | "standings" | LiveTab;
export type Screen = Tab | "closed";

function liveTabs(live: LiveState): LiveTab[] {
  const tabs: LiveTab[] = live.stage === "running" ? ["round"] : [];
  if (played(live).length > 0) tabs.push("bids", "outcomes", "leaders");
  return cursed(live).length > 0 ? [...tabs, "curse"] : tabs;
}

function tabsOf({ match, live, closed }: ProjectorSnapshot): Tab[] {
  if (closed) return [];
  if (live) return ["joining", ...liveTabs(live)];
  if (!match || match.stage === "ready") return ["joining"];
  const tabs: Tab[] = ["joining", "tables", "prices"];
  return match.standings.length > 0 ? [...tabs, "standings"] : tabs;
}

/** A match that was ended early may have no standings. */
function firstTab({ match, live }: ProjectorSnapshot): Tab {
  if (live) return liveTabs(live)[0] ?? "joining";
  if (match?.stage === "over") return match.standings.length > 0 ? "standings" : "prices";
  return match?.stage === "running" ? "tables" : "joining";
}

/** Which screen shows: the one that suits the stage of the match or experiment, until the host picks another. */
export function useScreens(
  snapshot: ProjectorSnapshot,
  { ask }: Actions,
): { screens: Tab[]; screen: Screen; go: (tab: Tab) => void } {
  const { match, live, table, closed } = snapshot;
  const screens = tabsOf(snapshot);
  const moment = `${match?.id} ${match?.stage} ${live?.id} ${live?.stage === "ready"}`;
  const [picked, pick] = useState<{ moment: string; tab: Tab; running: boolean }>();
  const running = live?.stage === "running";
  // An experiment may end while its results are being discussed, and they stay.
  const isOutdated = picked?.tab === "joining" && picked.running !== running;
  const holds = picked?.moment === moment && screens.includes(picked.tab) && !isOutdated;
  const screen = closed ? "closed" : holds ? picked.tab : firstTab(snapshot);
  const single = match?.tableCount === 1;

  const wantsTheTable =
    screen === "tables" && single && !table && (match.stage === "running" || match.standings.length > 0);
  useEffect(() => {
    if (wantsTheTable) void ask({ type: "watch", table: 1 });
  }, [wantsTheTable, moment]);

  function go(tab: Tab): void {
    pick({ moment, tab, running });
    if (tab === "round") void ask({ type: "show-treatment", treatment: null });
    if (table && !single) void ask({ type: "watch", table: null });
  }
  return { screens, screen, go };
}
