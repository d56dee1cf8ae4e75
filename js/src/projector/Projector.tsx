import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Announcer } from "../kit/Announcer";
import { Button } from "../kit/Button";
import { useWords } from "../kit/context";
import { Frame, LanguageMenu } from "../kit/Frame";
import type { Art } from "../table/art";
import type { ProjectorSnapshot } from "../wire/room";
import { ActionsContext, useNewActions } from "./actions";
import { Banners } from "./Banners";
import { dialogOf } from "./dialogs";
import { Joining } from "./joining/Joining";
import { LiveControls, liveStatus } from "./live/Controls";
import { LiveScreen } from "./live/LiveScreen";
import { MatchControls, statusOf } from "./match/Controls";
import { PriceChart } from "./match/Prices";
import { Standings } from "./match/Standings";
import { Tables } from "./match/Tables";
import { Watching } from "./match/Watching";
import { type Screen, useScreens } from "./screens";

export function Projector({ snapshot, art }: { snapshot: ProjectorSnapshot; art: Art }): JSX.Element {
  const words = useWords();
  const { t } = words;
  const { actions, opened, refusal } = useNewActions();
  const { screens, screen, go } = useScreens(snapshot, actions);
  const { match, live, table, closed } = snapshot;
  const status = live ? liveStatus(snapshot, live, words) : statusOf(snapshot, words);
  const dialog = !closed && dialogOf(snapshot, opened, words);
  const banners = <Banners snapshot={snapshot} refusal={refusal} />;
  const hasDialog = Boolean(dialog);
  useEffect(() => {
    if (opened && !hasDialog) actions.open(null);
  }, [opened, hasDialog]);

  const bar = (
    <>
      <h2 class="brand room-title one-line">
        <bdi>{snapshot.title}</bdi>
      </h2>
      {screens.length > 1 && (
        <nav class="tabs" aria-label={t("projector.screens")}>
          {screens.map((name) => (
            <Button key={name} name={`show-${name}`} pressed={name === screen} onClick={() => go(name)}>
              {t(`projector.screen.${name}`, { count: match?.tableCount })}
            </Button>
          ))}
        </nav>
      )}
      {!closed && <LanguageMenu />}
    </>
  );
  return (
    <ActionsContext.Provider value={actions}>
      {screen === "tables" && match && table ? (
        <Watching table={table} match={match} art={art} go={go} dialog={dialog} banners={banners} />
      ) : (
        <Frame
          label={t("projector")}
          bar={bar}
          dialog={dialog}
          announcer={<Announcer text={closed ? "" : status} />}
          data={{
            "data-screen": screen,
            "data-stage": (live ?? match)?.stage ?? "none",
            ...(live && { "data-phase": live.phase }),
          }}
        >
          {banners}
          <Main snapshot={snapshot} screen={screen} art={art} />
          {!closed &&
            (live ? <LiveControls snapshot={snapshot} live={live} /> : <MatchControls snapshot={snapshot} />)}
        </Frame>
      )}
    </ActionsContext.Provider>
  );
}

function Main(props: { snapshot: ProjectorSnapshot; screen: Screen; art: Art }): JSX.Element | null {
  const { snapshot, screen, art } = props;
  const words = useWords();
  const { match, live, trouble } = snapshot;
  if (screen === "closed") {
    return (
      <div class="shut panel" role="status">
        <h2>{words.t(trouble ? "projector.stopped" : "projector.closed")}</h2>
        <p>{trouble ? words.say(trouble) : words.t("projector.closed.again")}</p>
      </div>
    );
  }
  if (live) return <LiveScreen snapshot={snapshot} live={live} screen={screen} />;
  if (screen === "joining" || !match) return <Joining snapshot={snapshot} />;
  if (screen === "prices") return <PriceChart prices={snapshot.prices} icons={art.icons} />;
  if (screen === "standings") return <Standings match={match} />;
  return <Tables match={match} />;
}
