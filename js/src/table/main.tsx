import { mount } from "../kit/mount";
import { Art, type ArtState } from "./art";
import { Replay } from "./Replay";
import style from "./styles/table.css";
import { Table } from "./Table";
import type { LogLine, Screen } from "./types";

let art: Art | undefined;

export default mount<Screen>(style, (snapshot, model) => {
  const screen = { ...snapshot, board: { ...snapshot.board, pastLog: model.get("_past_log") as LogLine[] } };
  art ??= new Art(model.get("_art") as ArtState);
  return screen.kind === "replay" ? (
    <Replay screen={screen} art={art} />
  ) : (
    <Table screen={screen} art={art} />
  );
});
