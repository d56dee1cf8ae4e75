import { useContext, useRef } from "preact/hooks";
import { useSound } from "../kit/SoundSwitch";
import type { TableSnapshot } from "../wire/table";
import { PastLogContext } from "./scene";
import { askedPerson, isUrgent, questionOf } from "./status";

/** The gavel at each sale, and a chime once for each question: not at every bid of an open auction. */
export function useSounds(snapshot: TableSnapshot): void {
  const past = useContext(PastLogContext);
  const sale = (snapshot.board.sale ?? past.findLast((line) => line.sale)?.sale)?.n ?? 0;
  // An undo brings an earlier sale back, which is no news.
  const strokes = useRef({ sale, count: 0 });
  strokes.current = { sale, count: strokes.current.count + Number(sale > strokes.current.sale) };
  useSound("gavel", strokes.current.count);
  useSound("turn", isUrgent(snapshot) ? questionOf(askedPerson(snapshot)) : null);
}
