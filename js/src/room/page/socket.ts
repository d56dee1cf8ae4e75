import type { Transport } from "../../kit/transport";
import type { Reply } from "../../wire/messages";
import type { Frame, RoomSnapshot } from "../../wire/room";
import type { Pictures } from "../../wire/table";
import type { Trouble } from "../Outage";
import type { State } from "../show";

/** The room sends a frame every five seconds at least. */
const SILENCE_MS = 12_000;
const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 4000;
const TROUBLES: Record<number, Trouble> = { 4000: "closed", 4001: "tabs", 1013: "full" };
const BLANK: RoomSnapshot = {
  kind: "room",
  title: "",
  locked: false,
  watched: true,
  count: 0,
  names: [],
  experimentDue: false,
};
const LOST = { key: "room.refused.lost" };

/** A line to the room that mends itself. It never keeps an intent for later, and never sends one again. */
export class Socket implements Transport<State> {
  private readonly state: State;
  private socket: WebSocket | undefined;
  /** Ends the listeners of the socket in use. */
  private current = new AbortController();
  private timer: ReturnType<typeof setTimeout> | undefined;
  private failures = 0;
  /** The room's time in the last frame, and ours then. Only the wall clock goes on while a phone sleeps. */
  private heard = { now: 0, steady: 0, wall: 0 };
  private readonly unanswered = new Set<string>();
  private changed = (): void => {};
  private replied = (_: Reply): void => {};

  constructor(
    private readonly url: string,
    private readonly key: string,
    pictures: Pictures,
  ) {
    this.state = { snapshot: BLANK, pictures, past_log: [], online: false, trouble: "connecting" };
  }

  get<Name extends keyof State>(name: Name): State[Name] {
    return this.state[name];
  }

  send(message: { id?: string }): void {
    if (message.id) this.unanswered.add(message.id);
    if (!this.state.online) this.giveUp();
    else {
      const at = this.heard.now + (performance.now() - this.heard.steady) / 1000;
      this.socket?.send(JSON.stringify({ ...message, at }));
    }
  }

  listen(changed: () => void, replied: (reply: Reply) => void, signal: AbortSignal): void {
    this.changed = changed;
    this.replied = replied;
    addEventListener("online", () => this.wake(), { signal });
    addEventListener("offline", () => this.state.online && this.lose("offline"), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || this.wake(), { signal });
    signal.addEventListener("abort", () => this.hangUp());
    this.connect();
  }

  private connect(): void {
    this.hangUp();
    const socket = new WebSocket(this.url);
    const { signal } = this.current;
    socket.addEventListener("open", () => socket.send(JSON.stringify({ key: this.key })), { signal });
    socket.addEventListener("message", ({ data }) => this.receive(JSON.parse(data)), { signal });
    socket.addEventListener("close", ({ code }) => this.lose(TROUBLES[code]), { signal });
    this.socket = socket;
    this.expectFrame();
  }

  private hangUp(): void {
    clearTimeout(this.timer);
    this.current.abort();
    this.current = new AbortController();
    this.socket?.close();
  }

  private expectFrame(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.lose(), SILENCE_MS);
  }

  private receive({ now, snapshot, pastLog, reply }: Frame): void {
    this.heard = { now, steady: performance.now(), wall: Date.now() };
    this.expectFrame();
    if (pastLog) this.state.past_log = pastLog;
    if (snapshot?.kind === "room") {
      this.failures = 0;
      Object.assign(this.state, { snapshot, online: true, trouble: undefined });
    }
    if (snapshot || pastLog) this.changed();
    if (reply) {
      this.unanswered.delete(reply.reply);
      this.replied(reply);
    }
  }

  /** A closed room is tried again too, since it keeps its link when the host opens it once more. */
  private lose(trouble?: Trouble): void {
    this.hangUp();
    this.state.trouble = trouble ?? (this.state.trouble === "closed" ? "closed" : "offline");
    this.state.online = false;
    this.giveUp();
    this.changed();
    if (trouble === "tabs") return;
    // At random, so that a lecture hall does not knock all at once.
    const longest = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.failures++);
    this.timer = setTimeout(() => this.connect(), (longest * (1 + Math.random())) / 2);
  }

  /** Whether these arrived, the next snapshot will show. */
  private giveUp(): void {
    for (const reply of this.unanswered) this.replied({ reply, refused: LOST });
    this.unanswered.clear();
  }

  private wake(): void {
    if (this.state.online && Date.now() - this.heard.wall > SILENCE_MS) this.lose();
    if (!this.state.online && this.state.trouble !== "tabs") this.connect();
  }
}
