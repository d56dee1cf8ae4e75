// Who is waited for, and how that is said.
import type { Words } from "../kit/words";
import type { Board, Person, TableSnapshot } from "../wire/table";
import { verdict } from "./board/Result";
import type { Telling } from "./telling";

/** The person whose question is on screen now, if there is one. */
export function askedPerson({ board, people, curtain, settlement }: TableSnapshot): Person | undefined {
  if (curtain != null || settlement) return undefined;
  return people.find(({ seat }) => board.toAct.includes(seat) && (board.seat == null || board.seat === seat));
}

/** A token without the count of its seat's moves: the same for as long as one question stands. */
export function questionOf(person: Person | undefined): string {
  return person ? `${person.seat}:${person.token.replace(/\/\d+$/, "")}` : "";
}

/** Whether a person has to do something: not so while the table is about to move for them. */
export function isUrgent(snapshot: TableSnapshot): boolean {
  const { board, people } = snapshot;
  const undecided = people.some(({ seat, limit }) => board.toAct.includes(seat) && limit == null);
  return askedPerson(snapshot) != null && undecided && !snapshot.passesForYou;
}

/** Somebody who is out has passed as far as the others can tell, even before that move is made. */
export function withoutThoseOut({ board, people }: TableSnapshot): Board {
  const out = people
    .filter(({ seat, limit }) => limit === 0 && board.toAct.includes(seat))
    .map(({ seat }) => seat);
  if (out.length === 0) return board;
  return {
    ...board,
    toAct: board.toAct.filter((seat) => !out.includes(seat)),
    seats: board.seats.map((it, seat) => (out.includes(seat) ? { ...it, last: { kind: "pass", seat } } : it)),
  };
}

function waitingFor(snapshot: TableSnapshot, tell: Telling, { t }: Words): string {
  const [person, another] = snapshot.people;
  if (snapshot.passesForYou) return t("status.noMatch");
  if (person?.limit != null && !another) return t(person.limit ? "status.proxy" : "status.out");
  const board = withoutThoseOut(snapshot);
  return tell.waiting(board.toAct.length > 0 ? board : snapshot.board);
}

export function statusOf(snapshot: TableSnapshot, tell: Telling, words: Words): string {
  const { t } = words;
  if (snapshot.settlement) return t("settlement", { round: snapshot.settlement.round });
  if (snapshot.fault) return t("status.fault");
  if (snapshot.curtain != null) return t("curtain.pass", { name: tell.name(snapshot.curtain) });
  const status = waitingFor(snapshot, tell, words);
  return snapshot.options.paused && !snapshot.board.final ? t("status.paused", { status }) : status;
}

/** What a screen reader says after the news: only what concerns the listener. */
export function promptOf(snapshot: TableSnapshot, tell: Telling, words: Words): string {
  const { board, hint, countdown } = snapshot;
  if (board.final && !snapshot.settlement) return verdict(board.final, tell, words);
  if (hint) return `${tell.advice(hint.action)} ${tell.advice(hint.reason)}`;
  if (countdown?.call) return words.t(countdown.call === 1 ? "call.once" : "call.twice");
  const concerns = isUrgent(snapshot) || snapshot.settlement || snapshot.fault || snapshot.curtain != null;
  return concerns ? statusOf(snapshot, tell, words) : "";
}
