import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { useWords } from "../../kit/context";
import { isCompact, useFit } from "../../kit/fit";
import { Icon } from "../../kit/Icon";
import { memo } from "../../kit/memo";
import type { Board, HandCard } from "../../wire/table";
import type { CardId } from "../cards";
import { useBoard, useScene } from "../scene";
import { Card, Miniature } from "./Card";

interface Props {
  picked?: CardId;
  /** The cards that the coach names. */
  advised?: CardId[];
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

/** The hand and the money of the seat on screen. An upright phone folds the hand until a card is wanted. */
export function Hand({ picked, advised, onPick, children }: Props): JSX.Element {
  const { hand, seat, decision } = useBoard();
  const folded = useFit() === "upright" && !onPick && hand.length > 0;
  return (
    <div class={folded ? "dock" : "dock spread"} style={{ "--count": hand.length }}>
      {folded ? (
        <Fan cards={hand.map(({ card }) => card)} seat={seat ?? 0} advised={advised} />
      ) : (
        <Cards
          hand={hand}
          seat={seat ?? 0}
          picked={picked}
          advised={advised}
          onPick={onPick}
          choosing={onPick && decision}
        />
      )}
      <Screen>{children}</Screen>
    </div>
  );
}

export function Screen({ children }: { children?: ComponentChildren }): JSX.Element {
  const board = useBoard();
  const { tell } = useScene();
  const { number } = useWords();
  const seat = board.seat ?? 0;
  const compact = isCompact(useFit());
  return (
    <div class="screen">
      <p>
        <span>{tell.of(seat, compact ? "money.brief" : "money")}</span>
        <b class="money">{number(board.seats[seat]?.money ?? 0)}</b>
      </p>
      {children}
    </div>
  );
}

const Fan = memo(
  ({ cards, seat, advised }: { cards: CardId[]; seat: number; advised?: CardId[] }): JSX.Element => {
    const { tell, enlarge } = useScene();
    const title = tell.of(seat, "hand");
    return (
      <button
        type="button"
        class="fan"
        data-name="hand"
        data-key="c"
        aria-label={title}
        onClick={() => enlarge(cards, title)}
      >
        {cards.map((card) => (
          <Miniature key={card} card={card} badge advised={advised?.includes(card)} />
        ))}
      </button>
    );
  },
);

interface CardsProps extends Omit<Props, "children"> {
  hand: HandCard[];
  seat: number;
  choosing?: Board["decision"];
}

/** One tab stop; the arrows move within it. */
const Cards = memo(({ hand, seat, picked, advised, onPick, choosing }: CardsProps): JSX.Element => {
  const { tell, enlarge } = useScene();
  const { t } = useWords();
  const [visited, setVisited] = useState<CardId>();
  const choices = onPick ? hand.filter(({ playable }) => playable) : [];
  const pool = choices.length > 0 ? choices : hand;
  const stop = [visited, advised?.[0], pool[0]?.card].find((it) => pool.some(({ card }) => card === it));

  function walk(event: KeyboardEvent, from: number): void {
    const step = ARROWS[event.key];
    if (step == null) return;
    event.preventDefault();
    const buttons = (event.currentTarget as HTMLElement).closest(".hand")?.querySelectorAll("button");
    buttons?.[Math.min(Math.max(from + step, 0), hand.length - 1)]?.focus();
  }

  return (
    <ul class="hand" aria-label={tell.of(seat, "hand")} data-choosing={choosing}>
      {hand.map(({ card, playable, ends }, index) => {
        const choosable = playable && onPick;
        const isAdvised = advised?.includes(card);
        return (
          <li key={card}>
            <button
              type="button"
              tabIndex={card === stop ? 0 : -1}
              data-primary={choosable && card === stop && !picked ? "" : undefined}
              data-focus-key={card === stop ? "c" : undefined}
              data-playable={Boolean(choosable)}
              data-advised={isAdvised}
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
              {isAdvised && (
                <span class="advised">
                  <Icon name="hint" />
                </span>
              )}
            </button>
          </li>
        );
      })}
      {hand.length === 0 && <li class="soft none">{t("hand.empty")}</li>}
    </ul>
  );
});
