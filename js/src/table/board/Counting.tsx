import type { JSX } from "preact";
import { useKit } from "../../kit/context";
import { AUCTIONS } from "../cards";
import { useBoard, useScene } from "../scene";
import { AuctionIcon, Emblem } from "./Card";

/** The counting aid, while it is on. */
export function Unseen(): JSX.Element | null {
  const counts = useBoard().unseen;
  const { art } = useScene();
  const { t } = useKit().words;
  if (!counts) return null;
  return (
    <div class="counting panel">
      <table>
        <caption>{t("counting.unseen")}</caption>
        <thead>
          <tr>
            <td />
            {AUCTIONS.map((auction) => (
              <th key={auction} scope="col" title={t(`auction.${auction}`)}>
                <AuctionIcon auction={auction} />
                <span class="unseen">{t(`auction.${auction}`)}</span>
              </th>
            ))}
            <th scope="col">
              <abbr title={t("settlement.total")}>Σ</abbr>
            </th>
          </tr>
        </thead>
        <tbody>
          {counts.map((row, index) => (
            <tr key={index}>
              <th scope="row" title={art.artists[index]?.name}>
                <Emblem artist={art.artists[index]} />
                <span class="unseen">{art.artists[index]?.name}</span>
              </th>
              {row.map((count, column) => (
                <td key={column}>{count}</td>
              ))}
              <td>
                <b>{row.reduce((sum, count) => sum + count)}</b>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
