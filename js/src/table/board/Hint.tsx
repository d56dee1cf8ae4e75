import type { ComponentChildren, JSX } from "preact";
import { useWords } from "../../kit/context";
import { Scroller } from "../../kit/Dialog";
import type { Hint, Outcome } from "../../wire/table";
import { useScene } from "../scene";
import { Emblem } from "./Card";
import { Rank } from "./Tableau";

const PLACES = [1, 2, 3];

/** The coach's move and its reason, over what the lot may pay or, with no lot on sale, every artist's chances. */
export function HintCard({ hint }: { hint: Hint }): JSX.Element {
  const { tell } = useScene();
  return (
    <HintPanel>
      <p>
        <b>{tell.advice(hint.action)}</b> {tell.advice(hint.reason)}
      </p>
      {hint.outcomes.length > 0 ? <Outcomes outcomes={hint.outcomes} /> : <Chances chances={hint.chances} />}
    </HintPanel>
  );
}

export function HintPanel({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <Scroller class="hint panel" label={useWords().t("hint")}>
      {children}
    </Scroller>
  );
}

function Outcomes({ outcomes }: { outcomes: Outcome[] }): JSX.Element {
  const { t, number, percent } = useWords();
  return (
    <div class="outcomes">
      <p class="soft caption">{t("hint.outcomes")}</p>
      <ul>
        {outcomes.map(({ place, pays, percent: chance }) => (
          <li key={place ?? 0} style={{ "--share": `${chance}%` }}>
            {place ? <Rank rank={place} /> : <span class="soft">{t("hint.unranked")}</span>}
            <span class="amount">{number(pays)}</span>
            <b>{percent(chance / 100)}</b>
          </li>
        ))}
      </ul>
    </div>
  );
}

function Chances({ chances }: { chances: number[][] }): JSX.Element {
  const { art } = useScene();
  const { t, percent } = useWords();
  return (
    <table class="chances">
      <caption class="soft caption">{t("hint.chances")}</caption>
      <thead>
        <tr>
          <td />
          {art.artists.map((artist) => (
            <th key={artist.id} scope="col" title={artist.name}>
              <Emblem artist={artist} />
              <span class="unseen">{artist.name}</span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {PLACES.map((place) => (
          <tr key={place}>
            <th scope="row">
              <Rank rank={place} />
            </th>
            {chances.map((places, column) => {
              const chance = places[place - 1] ?? 0;
              return (
                <td key={column} style={{ "--share": `${chance}%` }} title={percent(chance / 100)}>
                  {chance}
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
