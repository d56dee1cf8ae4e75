import { type Context, createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Link } from "./link";
import type { Sight } from "./sight";
import type { Words } from "./words";

/** What `Surface` in Python adds to every snapshot. */
export interface BaseScreen {
  language: string | null;
  watched: boolean;
  error: string | null;
  /** The id of the last intent that this snapshot is the whole reply to. */
  followed: string | null;
}

/** What stays the same from one snapshot to the next, until the language changes. */
export interface Kit {
  words: Words;
  link: Link;
  sight: Sight;
  host: HTMLElement;
  /** Each language's code and its own name for itself. */
  languages: [string, string][];
}

export const KitContext = createContext<Kit | null>(null);
export const BaseContext = createContext<BaseScreen | null>(null);

export function useProvided<Value>(context: Context<Value | null>): Value {
  const value = useContext(context);
  if (!value) throw new Error("Rendered outside the provider of a context that it uses");
  return value;
}

export function useKit(): Kit {
  return useProvided(KitContext);
}

export function useBase(): BaseScreen {
  return useProvided(BaseContext);
}

export function useWords(): Words {
  return useKit().words;
}
