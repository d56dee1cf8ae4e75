import { type Context, createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Snapshot } from "../wire/messages";
import type { Link } from "./link";
import type { Sight } from "./sight";
import type { Words } from "./words";

/** What stays the same from one snapshot to the next, until the language changes. */
export interface Kit {
  words: Words;
  link: Link;
  sight: Sight;
  /** The element that holds the shadow root. */
  outer: HTMLElement;
  /** Each language's code and its own name for itself. */
  languages: [string, string][];
}

export const KitContext = createContext<Kit | null>(null);
export const BaseContext = createContext<Snapshot | null>(null);

export function useProvided<Value>(context: Context<Value | null>): Value {
  const value = useContext(context);
  if (!value) throw new Error("Rendered outside the provider of a context that it uses");
  return value;
}

export function useKit(): Kit {
  return useProvided(KitContext);
}

export function useBase(): Snapshot {
  return useProvided(BaseContext);
}

export function useWords(): Words {
  return useKit().words;
}
