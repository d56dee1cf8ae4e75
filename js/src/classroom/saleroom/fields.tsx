import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { usePlay } from "../play";
import { amountIn } from "./submitting";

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
  const play = usePlay();
  const [typed, setTyped] = useState(start);
  function type(text: string): void {
    setTyped(text);
    play.complain("");
  }
  return { typed, value: amountIn(play, typed), type };
}

interface Props {
  amount: Omit<Amount, "value">;
  label: string;
  primary?: boolean;
  /** Names the button that Enter presses. Without one, Enter goes to the next field. */
  enter?: string;
}

function toNextField(event: KeyboardEvent): void {
  const field = event.currentTarget as HTMLElement;
  if (event.key !== "Enter") return;
  event.preventDefault();
  field.parentElement?.nextElementSibling?.querySelector("input")?.focus();
}

export function AmountField({ amount, label, primary, enter }: Props): JSX.Element {
  return (
    <label class="amount">
      <span>{label}</span>
      <input
        name="amount"
        inputMode="decimal"
        autocomplete="off"
        enterkeyhint={enter ? "done" : "next"}
        data-digits=""
        data-enter={enter}
        data-primary={primary ? "" : undefined}
        aria-invalid={Boolean(usePlay().complaint)}
        value={amount.typed}
        onKeyDown={enter ? undefined : toNextField}
        onInput={(event) => amount.type(event.currentTarget.value)}
      />
    </label>
  );
}
