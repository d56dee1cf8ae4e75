// What the debrief says of the theory. No other sentence may hint at it.
import type { Findings, Treatment } from "../../wire/classroom";
import { isShared } from "../play";
import type { Text } from "../text";

export function robotsPlayed({ t }: Text, { robots, approximate }: Findings): string {
  if (robots === "equilibrium" && approximate) return t("lab.robots.approximate");
  const known = robots === "equilibrium" || robots === "truthful" || robots === "naive";
  return t(known ? `lab.robots.${robots}` : "lab.robots.other");
}

export function why({ t }: Text, { curves, approximate }: Findings, terms: Treatment): string {
  const { format, demand } = terms;
  if (curves.length === 0) return t("lab.why.unknown");
  if (approximate) return t("lab.why.approximate");
  if (format === "uniform-price" && demand > 1) return t("lab.why.reduction");
  return t(isShared(terms) ? "lab.why.shared" : `lab.why.${format}`);
}
