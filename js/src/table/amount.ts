export const STEP = 1000;

export type Reading = { amount: number } | { problem: "empty" | "unreadable" | "step" };

const GROUPED = /^\d{1,3}([.,'’ ])\d{3}(\1\d{3})*$/;

/** `12`, `12k`, `12000`, `12,000` and `12.000` all mean 12,000. */
export function readAmount(typed: string): Reading {
  const text = typed.normalize("NFKC").trim().toLowerCase();
  if (text === "") return { problem: "empty" };
  if (text.length > 13) return { problem: "unreadable" };
  const digits = Number(text.replace(/\D/g, ""));
  if (/^\d{1,3}$|^\d{1,4} ?k$/.test(text)) return { amount: digits * STEP };
  if (!/^\d{1,10}$/.test(text) && !GROUPED.test(text)) return { problem: "unreadable" };
  return digits % STEP === 0 ? { amount: digits } : { problem: "step" };
}
