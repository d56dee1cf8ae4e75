import type { JSX } from "preact";
import { Dialog } from "../../kit/Dialog";
import { Card } from "../board/Card";
import type { CardId } from "../cards";
import { useScene } from "../scene";

export function Enlarged({
  cards,
  title,
  onClose,
}: {
  cards: CardId[];
  title: string;
  onClose: () => void;
}): JSX.Element {
  const { tell } = useScene();
  const few = cards.length <= 2;
  return (
    <Dialog name="enlarged" title={title} onClose={onClose} wide={cards.length > 1}>
      <div class="wall" data-few={few}>
        {cards.map((card) => (
          <figure key={card}>
            <Card card={card} />
            <figcaption>
              <b>{tell.card(card)}</b>
              {few && <p class="soft">{tell.rule(tell.auctionOf(card))}</p>}
            </figcaption>
          </figure>
        ))}
      </div>
    </Dialog>
  );
}
