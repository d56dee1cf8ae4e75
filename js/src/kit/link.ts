import type * as classroom from "../wire/classroom";
import type * as lecture from "../wire/lecture";
import type * as live from "../wire/live";
import type { Reply } from "../wire/messages";
import type * as room from "../wire/room";
import type * as table from "../wire/table";
import type { Transport } from "./transport";

type Intent = table.Intent | classroom.Intent | lecture.Intent | live.Intent | room.Intent;

/** Some intents without these fields, which the caller fills in. */
export type Without<Some, Field extends string> =
  Some extends Record<Field, unknown> ? Omit<Some, Field> : never;

const PATIENCE_MS = 4000;
const LONG_PATIENCE_MS = 30_000;

/** One view's line to its host. Every intent is answered, so silence means a busy or dead kernel. */
export class Link {
  silent = false;
  private readonly name = Math.random().toString(36).slice(2);
  private readonly waiting = new Map<string, (reply: Reply) => void>();
  private sent = 0;
  private alarm: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly transport: Pick<Transport<object>, "send">,
    private readonly changed: () => void,
  ) {}

  nextId = (): string => `${this.name}-${this.sent}`;

  /** `slow` is for work that takes the kernel seconds. */
  send = <Data = unknown>(intent: Intent, { slow = false } = {}): Promise<Reply & { data?: Data }> => {
    const id = this.nextId();
    this.sent++;
    this.alarm ??= setTimeout(() => this.setSilent(true), slow ? LONG_PATIENCE_MS : PATIENCE_MS);
    return new Promise((resolve) => {
      this.waiting.set(id, resolve as (reply: Reply) => void);
      this.tell({ ...intent, id });
    });
  };

  /** Sends without asking for a reply. */
  tell = (intent: Intent & { id?: string }): void => {
    try {
      this.transport.send(intent);
    } catch {
      // The line has closed. If a reply was wanted, the alarm says so.
    }
  };

  close(): void {
    clearTimeout(this.alarm);
  }

  /** A reply is a message of its own, or a snapshot that names the intent. */
  receive = (message: Reply): void => {
    const resolve = this.waiting.get(message.reply);
    if (!resolve) return;
    this.waiting.delete(message.reply);
    clearTimeout(this.alarm);
    this.alarm = undefined;
    this.setSilent(false);
    resolve(message);
  };

  private setSilent(silent: boolean): void {
    if (silent === this.silent) return;
    this.silent = silent;
    this.changed();
  }
}
