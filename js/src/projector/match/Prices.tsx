import type { JSX } from "preact";
import { roundSteps } from "../../classroom/amounts";
import { useWords } from "../../kit/context";
import { Scroller } from "../../kit/Dialog";
import { isCompact, useFit } from "../../kit/fit";
import { Shape } from "../../kit/Icon";
import { memo } from "../../kit/memo";
import { AUCTIONS, type Auction } from "../../table/cards";
import type { Prices } from "../../wire/room";

const LEAST_AXIS = 20_000;
/** Steps of this share of a lane's height spread equal prices most evenly. */
const GOLDEN = 0.618;

/** A lane for each auction type, on one axis: the mean price, the latest prices, and the buyers' profit. */
export const PriceChart = memo(
  ({ prices, icons }: { prices: Prices[]; icons: Record<Auction, string> }): JSX.Element => {
    const { t, number } = useWords();
    const most = Math.max(LEAST_AXIS, ...prices.flatMap(({ mean, latest }) => [mean, ...latest]));
    const steps = roundSteps(0, most, isCompact(useFit()) ? 3 : 6);
    const at = (amount: number): string => `${(100 * amount) / (steps.at(-1) ?? most)}%`;
    const sold = (auction: Auction): Prices | undefined =>
      prices.find((it) => it.auction === auction && it.lots > 0);
    const shown = AUCTIONS.filter((auction) => auction !== "double");
    return (
      <Scroller class="price-chart panel" label={t("projector.prices")}>
        <h2>{t("projector.prices")}</h2>
        <ul class="lanes" style={{ "--steps": steps.length - 1 }}>
          {shown.map((auction) => (
            <Lane key={auction} auction={auction} icon={icons[auction]} prices={sold(auction)} at={at} />
          ))}
          <li class="axis" aria-hidden="true">
            <div>
              {steps.map((step) => (
                <span key={step} style={{ left: at(step) }}>
                  {number(step)}
                </span>
              ))}
            </div>
          </li>
        </ul>
        <ul class="legend soft">
          <li>
            <i class="mean-bar" /> {t("projector.prices.mean")}
          </li>
          <li>
            <i class="price-dot" /> {t("projector.prices.latest")}
          </li>
          {prices.some(({ paid }) => paid != null) && <li>{t("projector.prices.profit.about")}</li>}
        </ul>
      </Scroller>
    );
  },
);

interface LaneProps {
  auction: Auction;
  icon: string;
  prices: Prices | undefined;
  at: (amount: number) => string;
}

function Lane({ auction, icon, prices, at }: LaneProps): JSX.Element {
  const { t, number, signed } = useWords();
  const { lots = 0, mean = 0, latest = [], paid, settledMean } = prices ?? {};
  return (
    <li data-auction={auction} data-lots={lots}>
      <div class="kind">
        <h3>
          <Shape path={icon} /> {t(`auction.${auction}`)}
        </h3>
        <span class="soft">
          {t(prices ? "projector.prices.lots" : "projector.prices.none", { count: lots })}
        </span>
      </div>
      <div class="track" aria-hidden="true">
        {prices && <i class="mean-bar" style={{ width: at(mean) }} />}
        {latest.map((price, index) => {
          const sale = lots - latest.length + index;
          return (
            <i
              key={sale}
              class="price-dot"
              style={{ left: at(price), "--down": (0.5 + sale * GOLDEN) % 1 }}
            />
          );
        })}
      </div>
      <div class="mean">
        {prices && (
          <b>
            <span class="unseen">{t("projector.prices.mean")} </span>
            {number(mean)}
          </b>
        )}
        {paid != null && settledMean != null && (
          <span
            class={paid < settledMean ? "bad" : "good"}
            title={t("projector.prices.settled", { cost: settledMean, paid })}
          >
            {t("projector.prices.profit", { profit: signed(paid - settledMean) })}
          </span>
        )}
      </div>
    </li>
  );
}
