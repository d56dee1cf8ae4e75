// Amounts along a horizontal axis.
import type { ComponentChildren, JSX } from "preact";
import type { Axis } from "../../../classroom/plot/axes";
import { useWords } from "../../../kit/context";
import type { Interval } from "../../../wire/live";

export interface Scale extends Axis {
  write: (amount: number) => string;
}

/** Where an amount lies, as a CSS length. What is off the axis lies at its end. */
export function along({ share }: Axis, amount: number): string {
  return `${100 * Math.min(Math.max(share(amount), 0), 1)}%`;
}

export function Ruler({ scale }: { scale: Scale }): JSX.Element {
  return (
    <div class="ruler" aria-hidden="true">
      {scale.steps.map((step) => (
        <span key={step} style={{ left: along(scale, step) }}>
          {scale.write(step)}
        </span>
      ))}
    </div>
  );
}

export function Rail({ scale, children }: { scale: Axis; children: ComponentChildren }): JSX.Element {
  return (
    <div class="rail" style={{ "--steps": scale.steps.length - 1 }} aria-hidden="true">
      {children}
    </div>
  );
}

export function useBounds(): (interval: Interval, write: (amount: number) => string) => string {
  const { t } = useWords();
  return ({ low, high }, write) =>
    low == null || high == null ? "" : t("live.interval", { low: write(low), high: write(high) });
}

interface Props {
  scale: Scale;
  found: Interval;
  theory: number | null | undefined;
  write: (amount: number) => string;
}

/** A mean and its interval against the theory, drawn and in figures. An interval that runs off the axis ends in an arrow. */
export function Gauge({ scale, found, theory, write }: Props): JSX.Element {
  const { t } = useWords();
  const bounds = useBounds()(found, write);
  const { mean, low, high } = found;
  return (
    <>
      <Rail scale={scale}>
        {low != null && high != null && (
          <i
            class="whisker"
            data-below={scale.share(low) < -1e-9}
            data-above={scale.share(high) > 1 + 1e-9}
            style={{ left: along(scale, low), right: `calc(100% - ${along(scale, high)})` }}
          />
        )}
        {theory != null && <i class="predicted" style={{ left: along(scale, theory) }} />}
        <i class="found" style={{ left: along(scale, mean) }} />
      </Rail>
      <p class="reading">
        <span>
          <b>{write(mean)}</b> {bounds && <span class="soft">({bounds})</span>}
        </span>{" "}
        {theory != null && <span class="in-theory">{t("live.theory", { amount: write(theory) })}</span>}
      </p>
    </>
  );
}
