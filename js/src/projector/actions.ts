import { createContext } from "preact";
import { useMemo, useState } from "preact/hooks";
import { useKit, useProvided } from "../kit/context";
import type { Link } from "../kit/link";
import type { Dot } from "../wire/classroom";
import type { Phrase } from "../wire/messages";
import type { Intent } from "../wire/room";

/** A bid in a treatment of the experiment with this `id`. */
export type Picked = { name: "set-aside"; id: number; treatment: number; dot: Dot };

export type Opened =
  | { name: "setup" | "advice" | "claims" | "faults" | "live-fault" | "close-lan" }
  | { name: "member" | "stop"; id: number }
  | { name: "skip"; id: number; treatment: number }
  | Picked;

/** What every part of the host's screen may do. It stays the same, so a part that uses it can be a `memo`. */
export interface Actions {
  /** Sends an intent. A refusal is shown in a banner until the next one. */
  ask: (intent: Intent) => Promise<void>;
  open: (opened: Opened | null) => void;
  refuse: (refusal: Phrase | null) => void;
}

const SLOW = ["start", "new-match", "rematch", "steer", "show-theory"];

/** An intent that is stale has been overtaken, as by the same press in another view, and needs no word. */
async function refusalOf(link: Link, intent: Intent): Promise<Phrase | null> {
  const { refused } = await link.send(intent, { slow: SLOW.includes(intent.type) });
  return refused && refused.key !== "refused.stale" ? refused : null;
}

export const ActionsContext = createContext<Actions | null>(null);

export function useActions(): Actions {
  return useProvided(ActionsContext);
}

export function useNewActions(): { actions: Actions; opened: Opened | null; refusal: Phrase | null } {
  const { link } = useKit();
  const [opened, open] = useState<Opened | null>(null);
  const [refusal, setRefusal] = useState<Phrase | null>(null);
  const actions = useMemo<Actions>(
    () => ({
      open,
      ask: async (intent) => setRefusal(await refusalOf(link, intent)),
      refuse: setRefusal,
    }),
    [link],
  );
  return { actions, opened, refusal };
}

/** For a dialog's main button: closes the dialog once the intent is followed, and otherwise keeps the refusal. */
export function useSubmit(): [(intent: Intent) => Promise<void>, Phrase | undefined] {
  const { link } = useKit();
  const { open } = useActions();
  const [refusal, setRefusal] = useState<Phrase>();
  async function submit(intent: Intent): Promise<void> {
    const refused = await refusalOf(link, intent);
    if (refused) setRefusal(refused);
    else open(null);
  }
  return [submit, refusal];
}
