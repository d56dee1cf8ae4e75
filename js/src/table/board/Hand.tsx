import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { useWords } from "../../kit/context";
import { memo } from "../../kit/memo";
import type { Board, HandCard } from "../../wire/table";
import type { CardId } from "../cards";
import { useBoard, useScene } from "../scene";
import { Card } from "./Card";

interface Props {
  picked?: CardId;
  /** Given while a card may be chosen; else a click enlarges. */
  onPick?: (card: CardId, byKeyboard: boolean) => void;
  children?: ComponentChildren;
}

const ARROWS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowUp: -1,
  ArrowRight: 1,
  ArrowDown: 1,
  Home: -99,
  End: 99,
};

/** The hand and the money of the seat on screen. */
export function Hand({ picked, onPick, children }: Props): JSX.Element {
  const board = useBoard();
  const { tell } = useScene();
  const { number } = useWords();
  const seat = board.seat ?? 0;
  return (
    <div class="dock">
      <Cards
        hand={board.hand}
        seat={seat}
        picked={picked}
        onPick={onPick}
        choosing={onPick && board.decision}
      />
      <div class="screen">
        <span>{tell.of(seat, "money")}</span>
        <b class="money">{number(board.seats[seat]?.money ?? 0)}</b>
        {children}
      </div>
    </div>
  );
}

interface CardsProps extends Omit<Props, "children"> {
  hand: HandCard[];
  seat: number;
  choosing?: Board["decision"];
}

/** One tab stop; the arrows move within it. */
const Cards = memo(({ hand, seat, picked, onPick, choosing }: CardsProps): JSX.Element => {
  const { tell, enlarge } = useScene();
  const { t } = useWords();
  const [visited, setVisited] = useState<CardId>();
  const choices = onPick ? hand.filter(({ playable }) => playable) : [];
  const pool = choices.length > 0 ? choices : hand;
  const stop = (pool.find(({ card }) => card === visited) ?? pool[0])?.card;

  function walk(event: KeyboardEvent, from: number): void {
    const step = ARROWS[event.key];
    if (step == null) return;
    event.preventDefault();
    const buttons = (event.currentTarget as HTMLElement).closest(".hand")?.querySelectorAll("button");
    buttons?.[Math.min(Math.max(from + step, 0), hand.length - 1)]?.focus();
  }

  return (
    <ul
      class="hand"
      aria-label={tell.of(seat, "hand")}
      data-choosing={choosing}
      style={{ "--count": hand.length }}
    >
      {hand.map(({ card, playable, ends }, index) => {
        const choosable = playable && onPick;
        return (
          <li key={card}>
            <button
              type="button"
              tabIndex={card === stop ? 0 : -1}
              data-primary={choosable && card === stop && !picked ? "" : undefined}
              data-focus-key={card === stop ? "c" : undefined}
              data-playable={Boolean(choosable)}
              aria-pressed={choosable ? card === picked : undefined}
              aria-label={tell.card(card, ends ? t("ends.flag") : undefined)}
              title={tell.card(card)}
              onFocus={() => setVisited(card)}
              onKeyDown={(event) => walk(event, index)}
              onClick={(event) =>
                choosable ? onPick(card, event.detail === 0) : enlarge([card], tell.lot([card]))
              }
            >
              <Card card={card} /> {ends && <span class="ends">{t("ends.flag")}</span>}
            </button>
          </li>
        );
      })}
      {hand.length === 0 && <li class="soft none">{t("hand.empty")}</li>}
    </ul>
  );
});
