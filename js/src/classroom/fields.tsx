import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { parseAmount } from "./amounts";
import { usePlay } from "./play";

export function onEnter(action: () => void): (event: KeyboardEvent) => void {
  return (event) => {
    if (event.key !== "Enter" || event.repeat || event.isComposing) return;
    event.preventDefault();
    action();
  };
}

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
  onSubmit: () => void;
}

export function AmountField({ amount, label, primary, onSubmit }: Props): JSX.Element {
  return (
    <label class="amount">
      <span>{label}</span>
      <input
        name="amount"
        inputMode="decimal"
        autocomplete="off"
        data-digits=""
        data-primary={primary ? "" : undefined}
        aria-invalid={Boolean(usePlay().complaint)}
        value={amount.typed}
        onInput={(event) => amount.type(event.currentTarget.value)}
        onKeyDown={onEnter(onSubmit)}
      />
    </label>
  );
}
