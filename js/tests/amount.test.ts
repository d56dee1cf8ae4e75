import { expect, test } from "vitest";
import { readAmount } from "../src/table/amount";

test.each([
  "12",
  "12k",
  "12K",
  "12 k",
  "12000",
  "12,000",
  "12.000",
  "12 000",
  "12\u202f000",
  "12'000",
  " 12 ",
  "１２",
])("%j means 12,000", (text) => expect(readAmount(text)).toEqual({ amount: 12_000 }));

test.each([
  ["0", 0],
  ["999", 999_000],
  ["1000", 1000],
  ["1.000.000", 1_000_000],
])("%j means %i", (text, amount) => expect(readAmount(text)).toEqual({ amount }));

test.each([
  "abc",
  "-12",
  "12.5",
  "12,5k",
  "12.00",
  "1e4",
  "12kk",
  "12000k",
  "1,000.000",
  "0x10",
  "9".repeat(400),
])("%j is not guessed at", (text) => expect(readAmount(text)).toEqual({ problem: "unreadable" }));

test.each(["12500", "12,500", "1.001"])("%j is between two steps", (text) =>
  expect(readAmount(text)).toEqual({ problem: "step" }),
);
