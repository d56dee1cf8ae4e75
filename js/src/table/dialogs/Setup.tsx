import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { useKit } from "../../kit/context";
import { Dialog } from "../../kit/Dialog";
import type { Key } from "../../kit/words";
import type { Phrase } from "../../wire/messages";
import type { NewSeat, Rules, TableSnapshot } from "../../wire/table";
import { AUCTIONS, type Auction } from "../cards";
import { Check, Choice, PERSON, PlayerChoice, Problem } from "./fields";

const SEATS = [3, 4, 5];
const MONEY = [50_000, 100_000, 200_000];
const KEEP = "keep:";

interface Row {
  name: string;
  /** PERSON, the key of a built-in bot, or KEEP and the seat of a bot that came from a cell. */
  player: string;
}

function styled({ choices }: TableSnapshot, level: string, seat: number): string {
  const styles = choices.levels[level] ?? [];
  return `${level}/${styles.at((seat - 1) % styles.length)}`;
}

/** The seats as they are, and enough bots to fill the table. */
function firstRows(snapshot: TableSnapshot): Row[] {
  const { board, bots, choices } = snapshot;
  const spare = choices.names.filter((name) => board.seats.every((seat) => seat.name !== name));
  return Array.from({ length: Math.max(...SEATS) }, (_, seat) => {
    const [bot, name] = [bots[seat], board.seats[seat]?.name];
    if (name == null) return { name: spare.shift() ?? "", player: styled(snapshot, "normal", seat) };
    return { name, player: !bot ? PERSON : bot.key.includes("/") ? bot.key : `${KEEP}${seat}` };
  });
}

function asIntent({ name, player }: Row): NewSeat {
  if (player.startsWith(KEEP)) return { name, keep: Number(player.slice(KEEP.length)) };
  return { name, player: player === PERSON ? null : player };
}

export function Setup({ snapshot, onClose }: { snapshot: TableSnapshot; onClose: () => void }): JSX.Element {
  const { words, link } = useKit();
  const { t } = words;
  const [rows, setRows] = useState(() => firstRows(snapshot));
  const [count, setCount] = useState(snapshot.board.seats.length);
  const [rules, setRules] = useState(snapshot.board.rules);
  const [refusal, setRefusal] = useState<Phrase>();
  const edit = (seat: number, change: Partial<Row>): void =>
    setRows(rows.map((row, at) => (at === seat ? { ...row, ...change } : row)));
  const seated = rows.slice(0, count);
  const bots = seated.filter(({ player }) => player !== PERSON);

  async function start(): Promise<void> {
    const chosen = { ...rules, mysteryHand: rules.mysteryHand && count === 3 };
    const { refused } = await link.send({
      type: "new-game",
      epoch: snapshot.epoch,
      seats: seated.map(asIntent),
      rules: chosen,
    });
    if (refused) setRefusal(refused);
    else onClose();
  }

  return (
    <Dialog
      name="setup"
      title={t("setup")}
      onClose={onClose}
      wide
      actions={
        <>
          <Problem message={refusal} />
          {snapshot.canUndo && !snapshot.board.final && <p class="soft">{t("setup.ends")}</p>}
          <Button name="start" look="main" primary onClick={start}>
            {t("setup.start")}
          </Button>
        </>
      }
    >
      <div class="columns">
        <div class="fields">
          <h3>{t("seats")}</h3>
          <Choice
            name="seats"
            label={t("setup.seats")}
            value={count}
            options={SEATS.map((seats) => [seats, String(seats)])}
            onChange={(value) => setCount(Number(value))}
          />
          {seated.map((row, seat) => (
            <div key={seat} class="field" data-seat={seat}>
              <input
                name="name"
                aria-label={t("setup.name", { number: seat + 1 })}
                maxLength={100}
                autocomplete="off"
                value={row.name === "You" ? t("you") : row.name}
                onInput={(event) => edit(seat, { name: event.currentTarget.value })}
              />
              <PlayerChoice
                label={t("playedBy", { seat: seat + 1 })}
                value={row.player}
                levels={snapshot.choices.levels}
                onChange={(player) => edit(seat, { player })}
              >
                {snapshot.bots.map(
                  (bot, from) =>
                    bot &&
                    !bot.key.includes("/") && (
                      <option key={from} value={`${KEEP}${from}`}>
                        {bot.name}
                      </option>
                    ),
                )}
              </PlayerChoice>
            </div>
          ))}
          <div class="actions levels">
            <span>{t("setup.level")}</span>
            {Object.keys(snapshot.choices.levels).map((level) => (
              <Button
                key={level}
                name={`all-${level}`}
                pressed={bots.length > 0 && bots.every(({ player }) => player.startsWith(`${level}/`))}
                onClick={() =>
                  setRows(
                    rows.map((row, seat) =>
                      row.player === PERSON ? row : { ...row, player: styled(snapshot, level, seat) },
                    ),
                  )
                }
              >
                {t(`level.${level}` as Key)}
              </Button>
            ))}
          </div>
        </div>
        <RuleFields rules={rules} seats={count} onChange={(change) => setRules({ ...rules, ...change })} />
      </div>
    </Dialog>
  );
}

export function RuleFields({
  rules,
  seats,
  onChange,
}: {
  rules: Rules;
  seats: number;
  onChange: (change: Partial<Rules>) => void;
}): JSX.Element {
  const { t, number } = useKit().words;
  const selling = AUCTIONS.filter((auction) => auction !== "double");
  return (
    <div class="fields">
      <h3>{t("rules")}</h3>
      <Choice
        name="edition"
        label={t("edition")}
        value={rules.edition}
        options={[
          ["blitz", t("edition.blitz")],
          ["classic", t("edition.classic")],
        ]}
        onChange={(edition) => onChange({ edition: edition as Rules["edition"] })}
      />
      {rules.edition === "blitz" && seats < 5 && <p class="soft">{t("classic.offer")}</p>}
      <Choice
        name="rounds"
        label={t("setup.rounds")}
        value={rules.rounds}
        options={[1, 2, 3, 4].map((rounds) => [rounds, String(rounds)])}
        onChange={(value) => onChange({ rounds: Number(value) })}
      />
      <Choice
        name="money"
        label={t("setup.money")}
        value={rules.money}
        options={[...new Set([...MONEY, rules.money])].map((money) => [money, number(money)])}
        onChange={(value) => onChange({ money: Number(value) })}
      />
      <Choice
        name="auction"
        label={t("rules.auctions")}
        value={rules.auction ?? ""}
        options={[
          ["", t("setup.asPrinted")],
          ...selling.map((auction): [string, string] => [
            auction,
            t("setup.only", { auction: t(`auction.${auction}`) }),
          ]),
        ]}
        onChange={(value) => onChange({ auction: (value || null) as Auction | null })}
      />
      <Check
        name="split_double"
        label={t("setup.split")}
        on={rules.splitDouble}
        onChange={(on) => onChange({ splitDouble: on })}
      />
      {seats === 3 && (
        <Check
          name="mystery_hand"
          label={t("mystery")}
          on={rules.mysteryHand}
          onChange={(on) => onChange({ mysteryHand: on })}
        />
      )}
    </div>
  );
}
