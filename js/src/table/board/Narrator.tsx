import type { JSX } from "preact";
import { useContext, useMemo, useRef } from "preact/hooks";
import { Announcer } from "../../kit/Announcer";
import type { LogLine } from "../../wire/table";
import { PastLogContext, useBoard, useScene } from "../scene";
import { kindOf } from "../telling";

const MOST_SENTENCES = 3;

/** What is worth saying after line `heard`: no passes or fists, and of several bids only the last. */
export function news(log: LogLine[], heard: number): LogLine[] {
  const fresh = log.filter((line) => line.n > heard && !["pass", "fist", "buy"].includes(kindOf(line)));
  return fresh.filter((line) => kindOf(line) !== "bid" || line === fresh.at(-1)).slice(-MOST_SENTENCES);
}

/** Tells a screen reader of cards, bids and sales, and then what is asked of the listener. */
export function Narrator({ prompt }: { prompt: string }): JSX.Element {
  const board = useBoard();
  const { tell } = useScene();
  const heard = useRef(-1);
  const log = [...useContext(PastLogContext).slice(-MOST_SENTENCES), ...board.log];
  const latest = news(log, -1).at(-1)?.n ?? -1;
  heard.current = Math.min(heard.current, latest); // after an undo
  const text = useMemo(
    () => [...news(log, heard.current).map((line) => tell.line(line)), prompt].join(" ").trim(),
    [latest, prompt],
  );
  return <Announcer text={text} onSaid={() => (heard.current = latest)} />;
}
