import type { Key, Words } from "../kit/words";
import type { Rung } from "../wire/table";

/** For the button that starts the next game a level up or down. */
export function rungLabel({ up, level }: Rung, { t }: Words): string {
  if (level == null) return t(up ? "rung.up.mixed" : "rung.down.mixed");
  return t(up ? "rung.up" : "rung.down", { level: t(`level.${level}` as Key) });
}
