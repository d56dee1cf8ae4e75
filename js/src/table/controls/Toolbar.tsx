import type { JSX } from "preact";
import { Button } from "../../kit/Button";
import { useKit } from "../../kit/context";
import { memo } from "../../kit/memo";
import type { Key } from "../../kit/words";
import type { TableSnapshot } from "../../wire/table";
import { LogButton } from "../board/Log";
import { useBoard } from "../scene";
import { askedPerson } from "../status";
import { UndoButton } from "./Undo";

export const SPEEDS: [Key, number][] = [
  ["speed.slow", 1.6],
  ["speed.normal", 0.8],
  ["speed.fast", 0.35],
  ["speed.instant", 0],
];

export function Title({
  status,
  urgent,
  name,
}: {
  status: string;
  urgent: boolean;
  name?: string;
}): JSX.Element {
  const board = useBoard();
  const { t } = useKit().words;
  return (
    <>
      <span class="masthead">
        <span class="brand" lang={name ? undefined : "en"}>
          {name ?? "Modern Art"}
        </span>
        <b class="halted">{t("paused")}</b>
        <span class="round soft">{t("roundOf", { round: board.round, rounds: board.rules.rounds })}</span>
      </span>
      <span class="status" data-urgent={urgent}>
        <span class="pill">{status}</span>
      </span>
      <LogButton />
    </>
  );
}

export const Pace = memo(({ pace }: { pace: number }): JSX.Element => {
  const { words, link } = useKit();
  const { t } = words;
  return (
    <select
      name="speed"
      aria-label={t("speed")}
      title={t("speed")}
      value={pace}
      onChange={(event) => link.send({ type: "pace", seconds: Number(event.currentTarget.value) })}
    >
      {SPEEDS.map(([key, seconds]) => (
        <option key={key} value={seconds}>
          {t(key)}
        </option>
      ))}
      {SPEEDS.every(([, seconds]) => seconds !== pace) && (
        <option value={pace}>{t("seconds", { seconds: pace })}</option>
      )}
    </select>
  );
});

const Pause = memo(({ paused }: { paused: boolean }): JSX.Element => {
  const { words, link } = useKit();
  const { t } = words;
  return (
    <Button
      name="pause"
      look="quiet"
      icon={paused ? "play" : "pause"}
      label={t(paused ? "resume" : "pause")}
      shortcut="S"
      onClick={() => link.send({ type: "switch", name: "paused", on: !paused })}
    />
  );
});

export function RulesButton({ onClick }: { onClick: () => void }): JSX.Element {
  const { t } = useKit().words;
  return <Button name="rules" look="quiet" icon="help" label={t("rules")} shortcut="?" onClick={onClick} />;
}

export function Tools({
  snapshot,
  manages,
  open,
}: {
  snapshot: TableSnapshot;
  manages: boolean;
  open: (dialog: "rules" | "menu" | "undo") => void;
}): JSX.Element {
  const { words, link } = useKit();
  const { t } = words;
  const { pace, paused, hints } = snapshot.options;
  const canHint = askedPerson(snapshot) != null && snapshot.board.seat != null;
  return (
    <>
      {manages && (
        <>
          <Pace pace={pace} />
          <Pause paused={paused} />
          <UndoButton snapshot={snapshot} confirm={() => open("undo")} />
        </>
      )}
      {hints && (manages || snapshot.people.length > 0) && (
        <Button
          name="hint"
          look="quiet"
          icon="hint"
          label={t("hint")}
          shortcut="H"
          off={!canHint && !snapshot.hint}
          pressed={snapshot.hint != null}
          onClick={() => link.send({ type: "hint", show: !snapshot.hint })}
        />
      )}
      <RulesButton onClick={() => open("rules")} />
      <Button
        name="menu"
        look="quiet"
        icon="menu"
        label={t("menu")}
        shortcut="N"
        onClick={() => open("menu")}
      />
    </>
  );
}
