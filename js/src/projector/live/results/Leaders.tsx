import type { JSX } from "preact";
import { tone, useText } from "../../../classroom/text";
import { Button } from "../../../kit/Button";
import { Scroller } from "../../../kit/Dialog";
import type { LiveState } from "../../../wire/live";
import { useActions } from "../../actions";

/** Names reach the projector only once the instructor has asked for them. */
export function Leaders({ live: { leaders, treatments } }: { live: LiveState }): JSX.Element {
  const decimals = treatments.map((terms) => terms.rule?.decimals ?? terms.decimals);
  const { t, signed } = useText(Math.max(...decimals));
  const { ask } = useActions();
  const title = t("projector.screen.leaders");
  return (
    <div class="league panel">
      <div class="actions">
        <h2>{title}</h2>
        <Button name="leaders" icon="eye" onClick={() => ask({ type: "show-leaders", on: !leaders })}>
          {t(leaders ? "live.leaders.hide" : "live.leaders.show")}
        </Button>
      </div>
      <p class={leaders ? "soft" : "empty soft"}>{t(leaders ? "live.leaders.luck" : "live.leaders.about")}</p>
      {leaders && (
        <Scroller class="placings" label={title}>
          <table>
            <thead>
              <tr>
                <th scope="col">{t("projector.standings.place")}</th>
                <th scope="col" class="placing">
                  {t("projector.name")}
                </th>
                <th scope="col" class="detail">
                  {t("lab.class.rounds")}
                </th>
                <th scope="col">{t("lab.profit")}</th>
              </tr>
            </thead>
            <tbody>
              {leaders.map(({ name, place, rounds, profit }, index) => (
                <tr key={index} data-rank={place}>
                  <td>{place}</td>
                  <th scope="row" class="placing">
                    <span class="one-line">
                      <bdi>{name}</bdi>
                    </span>
                  </th>
                  <td class="detail">{rounds}</td>
                  <td class={tone(profit)}>{signed(profit)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </Scroller>
      )}
    </div>
  );
}
