import { createContext } from "preact";
import { useMemo } from "preact/hooks";
import { useProvided, useWords } from "../kit/context";
import type { Board, LogLine } from "../wire/table";
import type { Art } from "./art";
import type { CardId } from "./cards";
import { Telling } from "./telling";

/** What stays the same from move to move, so that a part which uses nothing else can be a `memo`. */
export interface Scene {
  art: Art;
  tell: Telling;
  enlarge: (cards: CardId[], title: string) => void;
}

export const SceneContext = createContext<Scene | null>(null);
/** The lines of the log before those on the board. */
export const PastLogContext = createContext<LogLine[]>([]);
export const BoardContext = createContext<Board | null>(null);

/** `you` is the seat that is spoken to. The first `enlarge` is kept, so it must only set state. */
export function useSceneOf(art: Art, board: Board, you: number | null, enlarge: Scene["enlarge"]): Scene {
  const words = useWords();
  const names = board.seats.map(({ name }) => name);
  return useMemo(
    () => ({ art, enlarge, tell: new Telling(words, art, names, board.rules, you) }),
    [words, art, you, JSON.stringify([names, board.rules])],
  );
}

export function useScene(): Scene {
  return useProvided(SceneContext);
}

export function useBoard(): Board {
  return useProvided(BoardContext);
}
