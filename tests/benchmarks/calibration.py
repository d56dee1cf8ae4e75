"""The coach's chances and payouts against what then happened, at mixed tables on fresh deals.

python -m tests.benchmarks.calibration
"""

import random
import sys

import numpy as np

import modernart_widget as ma
from modernart_widget.bots import Cautious, Dealer, Expert
from tests.benchmarks.baseline import Baseline
from tests.benchmarks.matches import FRESH_DEALS
from tests.bots.scenes import views_of

GAMES = 150
ADVICE_A_GAME = 10
BINS = np.array([0, 0.02, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.98, 1.001])
WORST_MEAN_ERROR = 0.02
TILES = (30_000, 20_000, 10_000)


def observe(number):
    """For some of Expert's decisions in one game: the advice, the view, and the finished game."""
    rng = random.Random(number)
    rivals = rng.choices([Dealer, Baseline, Cautious, Expert], weights=[3, 3, 2, 1], k=rng.choice([2, 3, 4]))
    game = ma.play_game([Expert, *rivals], rules=rng.choice(["blitz", "classic"]), seed=FRESH_DEALS + number)
    views = [view for view in views_of(game) if view.seat == 0]
    return [(ma.advise(view), view, game) for view in rng.sample(views, ADVICE_A_GAME)]


def main():
    chances, payouts = [], []
    for advice, view, game in (seen for number in range(GAMES) for seen in observe(number)):
        tiles = game.tableau[view.round - 1]
        for artist, predicted in advice.chances.items():
            chances += [
                (chance, tiles[artist] == tile) for chance, tile in zip(predicted, TILES, strict=True)
            ]
        if view.lot:
            column = sum(row[view.artist] for row in game.tableau[: view.round])
            payouts.append((advice.payout, advice.spread, len(view.lot) * column * (tiles[view.artist] > 0)))

    predicted, observed = np.array(chances).T
    bins, error = np.digitize(predicted, BINS), 0
    print("predicted  observed   chances")
    for these in (bins == number for number in np.unique(bins)):
        print(f"{predicted[these].mean():9.1%} {observed[these].mean():9.1%} {these.sum():9,}")
        error += abs((predicted - observed)[these].sum()) / len(predicted)
    print(f"Mean distance between the two: {error:.1%} (at most {WORST_MEAN_ERROR:.0%})")
    payout, spread, paid = np.array(payouts).T
    print(f"Payout: predicted {payout.mean():,.0f}, paid {paid.mean():,.0f}, over {len(paid):,} lots")
    expected, seen = np.mean(spread**2) ** 0.5, np.mean((paid - payout) ** 2) ** 0.5
    print(f"Spread: predicted {expected:,.0f}, seen {seen:,.0f}")
    return bool(error > WORST_MEAN_ERROR)


if __name__ == "__main__":
    sys.exit(main())
