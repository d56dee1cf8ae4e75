import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { useKit } from "../../kit/context";
import { memo } from "../../kit/memo";
import { Problem } from "../../table/dialogs/fields";
import type { Phrase } from "../../wire/messages";
import type { Intent, Progress } from "../../wire/room";

interface Props {
  rounds: number;
  /** Whether the person may take a bot's seat. */
  seatless: boolean;
}

export function Tables({ tables, ...props }: Props & { tables: Progress[] }): JSX.Element {
  return (
    <>
      {tables.map((table) => (
        <Row key={table.number} table={table} {...props} />
      ))}
    </>
  );
}

const Row = memo(({ table, rounds, seatless }: Props & { table: Progress }): JSX.Element => {
  const { words, link } = useKit();
  const { t } = words;
  const { number, names, free, round, over } = table;
  const [refusal, setRefusal] = useState<Phrase | null>();
  const ask = async (intent: Intent): Promise<void> => setRefusal((await link.send(intent)).refused);
  return (
    <div class="panel leaf listed" data-table={number}>
      <div class="heading-line">
        <h3>{t("room.table", { number })}</h3>
        <span class="soft">{over ? t("room.finished") : t("roundOf", { round, rounds })}</span>
      </div>
      <ul class="guests">
        {names.map((name, seat) => (
          <li key={seat}>
            <bdi>{name}</bdi>
            {free.includes(seat) && <small class="soft"> {t("room.bot")}</small>}
          </li>
        ))}
      </ul>
      <div class="actions">
        <Button name="watch" icon="eye" onClick={() => ask({ type: "watch", table: number })}>
          {t(over ? "result" : "room.watch")}
        </Button>
        {seatless &&
          !over &&
          free.map((seat) => (
            <Button
              key={seat}
              name="take-seat"
              look="main"
              onClick={() => ask({ type: "take-seat", table: number, seat })}
            >
              {t("room.takeSeat", { name: names[seat] })}
            </Button>
          ))}
      </div>
      {refusal && <Problem message={refusal} />}
    </div>
  );
});
