import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Link } from "./link";
import type { Sight } from "./sight";
import type { Words } from "./words";

/** What `Surface` in Python adds to every snapshot. */
export interface BaseScreen {
  language: string | null;
  watched: boolean;
  error: string | null;
}

export interface Kit {
  words: Words;
  link: Link;
  sight: Sight;
  host: HTMLElement;
  base: BaseScreen;
  /** Each language's code and its own name for itself. */
  languages: [string, string][];
}

export const KitContext = createContext<Kit | null>(null);

export function useKit(): Kit {
  const kit = useContext(KitContext);
  if (!kit) throw new Error("Rendered outside mount()");
  return kit;
}

export function useWords(): Words {
  return useKit().words;
}
