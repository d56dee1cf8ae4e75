import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { parseAmount } from "./amounts";
import { usePlay } from "./play";

export function Complaint(): JSX.Element {
  return (
    <p class="complaint bad" role="alert">
      {usePlay().complaint}
    </p>
  );
}

export interface Amount {
  typed: string;
  value: number | null;
  type: (text: string) => void;
}

export function useAmount(start = ""): Amount {
  const { language, complain, terms } = usePlay();
  const [typed, setTyped] = useState(start);
  const value = parseAmount(typed, language);
  function type(text: string): void {
    setTyped(text);
    complain("");
  }
  return { typed, value: value == null ? null : Number(value.toFixed(terms.decimals)), type };
}

interface Props {
  amount: Amount;
  label: string;
  primary?: boolean;
  /** Names the button that Enter presses. */
  enter: string;
}

export function AmountField({ amount, label, primary, enter }: Props): JSX.Element {
  return (
    <label class="amount">
      <span>{label}</span>
      <input
        name="amount"
        inputMode="decimal"
        autocomplete="off"
        data-digits=""
        data-enter={enter}
        data-primary={primary ? "" : undefined}
        aria-invalid={Boolean(usePlay().complaint)}
        value={amount.typed}
        onInput={(event) => amount.type(event.currentTarget.value)}
      />
    </label>
  );
}
