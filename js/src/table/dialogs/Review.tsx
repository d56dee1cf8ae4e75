import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { useKit } from "../../kit/context";
import { Dialog } from "../../kit/Dialog";
import type { Misstep, Missteps, TableSnapshot } from "../../wire/table";
import { Miniature } from "../board/Card";
import { MisstepText, subjectOf } from "../board/Misstep";
import { useScene } from "../scene";

function cardsOf({ lot, move }: Misstep): string[] {
  return lot.length > 0 ? lot : move.card ? [move.card] : [];
}

interface Props {
  snapshot: TableSnapshot;
  /** Whose decisions it opens with. */
  first?: number;
  onClose: () => void;
}

/** A person's costliest decisions. Each opens in the replay, through their eyes. */
export function Review({ snapshot, first, onClose }: Props): JSX.Element {
  const { words, link } = useKit();
  const { tell } = useScene();
  const { t } = words;
  const [seat, setSeat] = useState(first ?? snapshot.people[0]?.seat ?? 0);
  const [reviews, setReviews] = useState<Record<number, Misstep[]>>({});
  const missteps = reviews[seat];
  useEffect(() => {
    if (missteps) return;
    void link.send<Missteps>({ type: "review", seat }, { slow: true }).then(({ data }) => {
      if (data) setReviews((known) => ({ ...known, [seat]: data.missteps }));
      else onClose();
    });
  }, [seat]);
  return (
    <Dialog name="review" title={t("review")} onClose={onClose} wide>
      <p class="soft" role="status">
        {t(!missteps ? "review.thinking" : missteps.length > 0 ? "review.about" : "review.none")}
      </p>
      {snapshot.people.length > 1 && (
        <div class="actions">
          {snapshot.people.map((person) => (
            <Button
              key={person.seat}
              name="review-of"
              pressed={person.seat === seat}
              onClick={() => setSeat(person.seat)}
            >
              {tell.name(person.seat)}
            </Button>
          ))}
        </div>
      )}
      <ol class="missteps">
        {missteps?.map((misstep) => (
          <li key={misstep.at}>
            <span class="lot">
              {cardsOf(misstep).map((card) => (
                <Miniature key={card} card={card} />
              ))}
            </span>
            <div>
              <p class="soft">{subjectOf(misstep, tell, words)}</p>
              <MisstepText misstep={misstep} />
            </div>
            <b class="bad">{t("review.cost", { cost: misstep.cost })}</b>
            <Button
              name="look-back"
              onClick={() => link.send({ type: "look-back", at: misstep.at, seat, misstep: true })}
            >
              {t("review.show")}
            </Button>
          </li>
        ))}
      </ol>
    </Dialog>
  );
}
