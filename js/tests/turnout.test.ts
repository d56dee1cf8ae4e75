import { expect, test } from "vitest";
import { countInWords, countOf } from "../src/projector/live/progress";
import type { LiveState } from "../src/wire/live";
import { type Setting, sceneOf } from "./scenes";

function said(terms: Setting["terms"], groups: number): string {
  const { scene } = sceneOf({ terms });
  const turnout = { students: 60, answered: 45, groups, finished: 0, clocks: groups, left: null };
  const live = { phase: "bid", treatment: 1, treatments: [scene.terms], turnout } as LiveState;
  return countInWords(scene, countOf(live)).join(" ");
}

test("groups are counted only where there are several", () => {
  expect(said({ format: "english" }, 15)).toBe("0 of 15 clocks have stopped");
  expect(said({ format: "english" }, 1)).toBe("The clock is running on the phones");
  expect(said({ series: "sale" }, 15)).toBe("0 of 15 groups have finished");
  expect(said({ series: "sale" }, 1)).toBe("45 of 60 have bid");
});
