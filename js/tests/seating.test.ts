import { expect, test } from "vitest";
import { locales } from "../locales.mjs";
import { Words } from "../src/kit/words";
import { describe, seating } from "../src/projector/match/seating";

test.each([
  [2, 0, "Seating: 1 table of 2 people and 1 bot."],
  [6, 0, "Seating: 2 tables of 3 people."],
  [299, 0, "Seating: 59 tables of 5 people; 1 table of 4 people."],
  [5, 2, "Seating: 1 table of 5 people. 2 who left long ago get no seat."],
  [0, 3, "A game can start once somebody is here."],
])("%i people, and %i who have gone: %s", (here, gone, said) => {
  const members = Array.from({ length: here + gone }, (_, id) => ({ id, away: true, gone: id >= here }));
  expect(describe(new Words("en", locales), seating(members, null, false), members)).toBe(said);
});
