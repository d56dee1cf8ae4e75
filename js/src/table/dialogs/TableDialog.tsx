import type { JSX } from "preact";
import type { Key } from "../../kit/words";
import type { TableSnapshot } from "../../wire/table";
import type { CardId } from "../cards";
import { ConfirmUndo } from "../controls/Undo";
import { Enlarged } from "./Enlarged";
import { OpenGame, SaveGame } from "./Files";
import { GuestMenu, Menu } from "./Menu";
import { Review } from "./Review";
import { RulesSheet } from "./RulesSheet";
import { Setup } from "./Setup";

export type Opened =
  | { name: "rules" | "menu" | "setup" | "save" | "open" | "undo" }
  | { name: "review"; seat?: number }
  | { name: "enlarged"; cards: CardId[]; title: string };

const MANAGERS_KEYS: Key[] = ["keys.curtain", "undo", "pause", "keys.sales"];

interface Props {
  snapshot: TableSnapshot;
  manages: boolean;
  opened: Opened;
  open: (opened: Opened | null) => void;
}

export function TableDialog({ snapshot, manages, opened, open }: Props): JSX.Element {
  const props = { snapshot, onClose: () => open(null) };
  switch (opened.name) {
    case "enlarged":
      return <Enlarged cards={opened.cards} title={opened.title} onClose={props.onClose} />;
    case "rules":
      return <RulesSheet without={manages ? [] : MANAGERS_KEYS} onClose={props.onClose} />;
    case "menu":
      return manages ? <Menu {...props} open={open} /> : <GuestMenu {...props} open={open} />;
    case "setup":
      return <Setup {...props} />;
    case "save":
      return <SaveGame onClose={props.onClose} />;
    case "open":
      return <OpenGame {...props} />;
    case "undo":
      return <ConfirmUndo {...props} />;
    case "review":
      return <Review {...props} first={opened.seat} />;
  }
}
