import { expect, test } from "vitest";
import { parseAmount, roundSteps } from "../src/classroom/amounts";

test.each([
  ["en", "12.5", 12.5],
  ["en", "12,5", 12.5],
  ["de", "12,5", 12.5],
  ["de", "12.5", 12.5],
  ["en", "1,250", 1250],
  ["de", "1.250", 1250],
  ["de", "1.250,5", 1250.5],
  ["de", "0.125", 0.125],
  ["en", " 1 250 ", 1250],
  ["en", ".5", 0.5],
  ["en", "４２", 42],
])("in %s, %s is the amount %d", (language, typed, amount) => {
  expect(parseAmount(typed, language)).toBe(amount);
});

test.each(["", "-3", "1e3", "ten", "1.2.3", "1,000x5"])("%j is no amount", (typed) => {
  expect(parseAmount(typed, "en")).toBeNull();
});

test("an axis covers its range in round steps, even a range of one point", () => {
  expect(roundSteps(3, 75, 5)).toEqual([0, 20, 40, 60, 80]);
  expect(roundSteps(0, 0, 1)).toEqual([0, 1]);
});
