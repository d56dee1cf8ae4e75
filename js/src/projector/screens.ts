import { useEffect, useState } from "preact/hooks";
import type { ProjectorSnapshot } from "../wire/room";
import type { Actions } from "./actions";

export type Tab = "joining" | "tables" | "prices" | "standings";
export type Screen = Tab | "closed";

function tabsOf({ match, closed }: ProjectorSnapshot): Tab[] {
  if (closed) return [];
  if (!match || match.stage === "ready") return ["joining"];
  const tabs: Tab[] = ["joining", "tables", "prices"];
  return match.standings.length > 0 ? [...tabs, "standings"] : tabs;
}

/** A match that was ended early may have no standings. */
function firstTab({ match }: ProjectorSnapshot): Tab {
  if (match?.stage === "over") return match.standings.length > 0 ? "standings" : "prices";
  return match?.stage === "running" ? "tables" : "joining";
}

/** Which screen shows: the one that suits the match's stage, until the host picks another. */
export function useScreens(
  snapshot: ProjectorSnapshot,
  { ask }: Actions,
): { screens: Tab[]; screen: Screen; go: (tab: Tab) => void } {
  const { match, table, closed } = snapshot;
  const moment = `${match?.id} ${match?.stage}`;
  const [picked, pick] = useState<{ moment: string; tab: Tab }>();
  const screen = closed ? "closed" : picked?.moment === moment ? picked.tab : firstTab(snapshot);
  const single = match?.tableCount === 1;

  const wantsTheTable =
    screen === "tables" && single && !table && (match.stage === "running" || match.standings.length > 0);
  useEffect(() => {
    if (wantsTheTable) void ask({ type: "watch", table: 1 });
  }, [wantsTheTable, moment]);

  function go(tab: Tab): void {
    pick({ moment, tab });
    if (table && !single) void ask({ type: "watch", table: null });
  }
  return { screens: tabsOf(snapshot), screen, go };
}
