import type { ComponentChildren, JSX } from "preact";
import { useContext } from "preact/hooks";
import { Button } from "../../kit/Button";
import { useWords } from "../../kit/context";
import { RoomTable } from "../../room/RoomTable";
import type { Art } from "../../table/art";
import { PastLogContext } from "../../table/scene";
import type { AtTable, MatchState } from "../../wire/room";
import { useActions } from "../actions";
import type { Tab } from "../screens";
import { Pause } from "./Controls";

interface Props {
  table: AtTable;
  match: MatchState;
  art: Art;
  go: (tab: Tab) => void;
  dialog: ComponentChildren;
  banners: ComponentChildren;
}

/** One table as a spectator sees it, with the host's buttons in its bar. */
export function Watching({ table, match, art, go, dialog, banners }: Props): JSX.Element {
  const { t } = useWords();
  const { ask } = useActions();
  const several = match.tableCount > 1;
  const step = (by: number) => (): unknown =>
    ask({ type: "watch", table: ((table.number - 1 + by + match.tableCount) % match.tableCount) + 1 });
  const tools = (
    <span class="host-tools">
      {several && (
        <>
          <Button
            name="previous-table"
            look="quiet"
            icon="back"
            label={t("projector.table.previous")}
            repeats
            onClick={step(-1)}
          />
          <Button
            name="next-table"
            look="quiet"
            icon="forward"
            label={t("projector.table.next")}
            repeats
            onClick={step(1)}
          />
        </>
      )}
      <Button name="leave-table" onClick={() => go(several ? "tables" : "prices")}>
        {t("projector.overview")}
      </Button>
      <Button name="show-joining" onClick={() => go("joining")}>
        {t("projector.screen.joining")}
      </Button>
      {match.stage === "running" && <Pause paused={match.paused} />}
    </span>
  );
  return (
    <RoomTable
      table={table}
      art={art}
      pastLog={useContext(PastLogContext)}
      numbered={several}
      tools={tools}
      cover={dialog}
      banners={banners}
    />
  );
}
