import type { JSX } from "preact";
import { outcomeOf } from "./outcome";
import { usePlay } from "./play";
import { cardNote, cardTitle, signalsOf } from "./sentences/card";

const MANY = 4;

/** The lot, and below it the card that only the student sees. */
export function Easel(): JSX.Element {
  const play = usePlay();
  const { snapshot, t, money } = play;
  const { sale } = snapshot;
  const winner = sale?.result?.winner ?? null;
  const won = Boolean(outcomeOf(snapshot)?.won.length);
  const signals = sale ? signalsOf(play, sale).map(money) : ["?"];
  return (
    <div class="lot">
      <div class="easel">
        <svg viewBox="0 0 100 150" aria-hidden="true">
          <path class="legs" d="M50 3v130M44 8L16 147M56 8l28 139M24 128h52" />
          <path class="ledge" d="M6 113h88" />
        </svg>
        <img
          key={snapshot.painting}
          alt={t("lab.painting")}
          src={`data:image/svg+xml,${encodeURIComponent(snapshot.painting)}`}
        />
        {(won || winner != null) && <b class="stamp">{t(won ? "lab.yours" : "lab.sold")}</b>}
      </div>
      <div class="secret" key={sale ? snapshot.round : 0}>
        <span>{cardTitle(play)}</span>
        <b data-values={Math.min(signals.length, MANY)}>{signals.join(" · ")}</b>
        <small>{sale ? cardNote(play, sale) : t("lab.card.undrawn")}</small>
      </div>
    </div>
  );
}
