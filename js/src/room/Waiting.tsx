// Who a table is waiting for, and for how much longer.
import type { JSX } from "preact";
import { Button } from "../kit/Button";
import { useKit, useWords } from "../kit/context";
import { Banner } from "../kit/Frame";
import { useScene } from "../table/scene";
import type { AtTable, Reading } from "../wire/room";
import { useSecondsLeft } from "./seconds";

const WARNING_SECONDS = 15;
const NAME_LETTERS = 12;

/** Apart from the sentence, which a screen reader would otherwise say again each second. */
function Seconds({ seconds }: { seconds: number }): JSX.Element {
  return (
    <b class="seconds" role="timer">
      {useWords().t("seconds", { seconds })}
    </b>
  );
}

/** The one thing that is most pressing to this screen. */
export function TableNotice({ table }: { table: AtTable }): JSX.Element | null {
  const { words, link } = useKit();
  const { t } = words;
  const { tell } = useScene();
  const { snapshot, people, reading } = table;
  const me = people.find(({ seat }) => seat === snapshot.people[0]?.seat);
  const others = people.filter((person) => person !== me && person.left != null);
  const [next] = others.sort((one, other) => Number(one.left) - Number(other.left));
  const mine = useSecondsLeft(me?.left, table);
  const theirs = useSecondsLeft(next?.left, table);
  const toRead = useSecondsLeft(me && reading?.seats.includes(me.seat) ? reading.left : null, table);
  const back = (
    <Button name="back" look="main" onClick={() => link.send({ type: "back" })}>
      {t("room.back")}
    </Button>
  );
  const counting = (name: string, text: string, seconds: number): JSX.Element => (
    <Banner name={name} text={text}>
      <Seconds seconds={seconds} />
    </Banner>
  );

  if (snapshot.board.final) return null;
  if (snapshot.options.paused) return <Banner name="paused" text={t("room.paused")} />;
  if (me?.stoodIn)
    return (
      <Banner name="stood-in" text={t("room.stoodIn.you")}>
        {back}
      </Banner>
    );
  if (mine != null && mine <= WARNING_SECONDS) return counting("hurry", t("room.warning.you"), mine);
  if (me?.misses)
    return (
      <Banner name="missed" text={t("room.missed")}>
        {back}
      </Banner>
    );
  if (toRead != null && toRead <= WARNING_SECONDS) return counting("reading", t("room.reading.you"), toRead);
  if (next && theirs != null && (next.away || theirs <= WARNING_SECONDS)) {
    const name = tell.name(next.seat, NAME_LETTERS);
    return counting("warning", t(next.away ? "room.warning.away" : "room.warning", { name }), theirs);
  }
  return null;
}

/** Those who are still reading a settlement. */
export function Readers({ table, reading }: { table: AtTable; reading: Reading }): JSX.Element {
  const words = useWords();
  const { tell } = useScene();
  const seconds = useSecondsLeft(reading.left, table);
  const names = words.list(reading.seats.map((seat) => tell.name(seat, NAME_LETTERS)));
  return (
    <p class="readers">
      <span role="status">{names && words.t("room.reading", { names })}</span>
      {seconds != null && <Seconds seconds={seconds} />}
    </p>
  );
}
