import type { ComponentChildren, JSX } from "preact";
import { useWords } from "../../kit/context";
import type { Key } from "../../kit/words";
import type { Phrase } from "../../wire/messages";
import type { TableSnapshot } from "../../wire/table";
import { botLabel } from "../telling";

export function Check(props: {
  name: string;
  label: string;
  on?: boolean;
  onChange: (on: boolean) => void;
}): JSX.Element {
  return (
    <label class="field check">
      <input
        type="checkbox"
        name={props.name}
        checked={Boolean(props.on)}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      <span>{props.label}</span>
    </label>
  );
}

interface ChoiceProps {
  name: string;
  label: string;
  value: string | number;
  options: [value: string | number, text: string][];
  onChange: (value: string) => void;
}

export function Choice({ name, label, value, options, onChange }: ChoiceProps): JSX.Element {
  return (
    <label class="field">
      <span>{label}</span>
      <select name={name} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

export const PERSON = "person";

interface PlayerProps {
  label: string;
  value: string;
  levels: TableSnapshot["choices"]["levels"];
  onChange: (value: string) => void;
  /** Options for bots that came from a cell. */
  children?: ComponentChildren;
}

/** A person, or a built-in bot by level and style. */
export function PlayerChoice({ label, value, levels, onChange, children }: PlayerProps): JSX.Element {
  const words = useWords();
  return (
    <select
      name="player"
      aria-label={label}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
    >
      <option value={PERSON}>{words.t("person")}</option>
      {children}
      {Object.entries(levels).map(([level, styles]) => (
        <optgroup key={level} label={words.t("botsOf", { level: words.t(`level.${level}` as Key) })}>
          {styles.map((style) => (
            <option key={style} value={`${level}/${style}`}>
              {botLabel(words, { key: `${level}/${style}`, name: "" })}
            </option>
          ))}
        </optgroup>
      ))}
    </select>
  );
}

export function Problem({ message }: { message: Phrase | null | undefined }): JSX.Element {
  const words = useWords();
  return (
    <p class="bad problem" role="alert">
      {message && words.say(message)}
    </p>
  );
}
