import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Art } from "./art";
import type { Telling } from "./telling";
import type { Board, CardId } from "./types";

/** What every part of the board draws from. */
export interface Scene {
  art: Art;
  board: Board;
  tell: Telling;
  enlarge: (cards: CardId[], title: string) => void;
}

export const SceneContext = createContext<Scene | null>(null);

export function useScene(): Scene {
  const scene = useContext(SceneContext);
  if (!scene) throw new Error("Rendered outside a scene");
  return scene;
}
