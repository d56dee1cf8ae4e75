// Written by js/wire_types.py from modernart_widget/wire. Do not edit.

/** A sentence that the host chooses and the front end words: `key` names a string in its locales. */
export interface Phrase {
  key: string;
  facts?: Record<string, string | number>;
  cause?: Phrase | null;
}

/** All that one client shows. `followed` is the id of the last intent that needed no other reply. */
export interface Snapshot {
  language?: string | null;
  watched: boolean;
  error?: string | null;
  followed?: string | null;
}

/** The answer to the intent with the id `reply`, where a snapshot is not enough. */
export interface Reply {
  reply: string;
  refused?: Phrase | null;
  data?: unknown;
}
