/** The amount that a person typed, with either decimal mark; null if it is none. */
export function parseAmount(typed: string, language: string): number | null {
  const group = new Intl.NumberFormat(language).format(1.5).includes(",") ? "." : ",";
  const text = typed.normalize("NFKC").replace(/[\s'’]/g, "");
  const grouped = new RegExp(`^[1-9]\\d{0,2}([${group}]\\d{3})+([^${group}\\d]\\d*)?$`).test(text);
  const plain = (grouped ? text.replaceAll(group, "") : text).replace(",", ".");
  return /^(\d{1,12}\.?\d*|\.\d+)$/.test(plain) ? Number(plain) : null;
}

/** Round numbers that cover `low` to `high` in about `count` steps. */
export function roundSteps(low: number, high: number, count: number): number[] {
  const rough = (high - low || 1) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((digit) => digit * power >= rough) ?? 10);
  const first = Math.floor(low / step + 1e-9);
  const last = Math.max(Math.ceil(high / step - 1e-9), first + 1);
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
}
