"""The lab against hand-written NumPy: `python -m tests.benchmarks.lab`.

Both sides draw four uniform values, bid, and give the mean revenue of a million auctions. The NumPy side
keeps no results, checks no bid and breaks no tie. It is written both ways round (a row for each auction,
and a row for each seat), and the faster counts. Times are CPU times, the least of several turns.
"""

import sys
import time
from functools import partial

import numpy as np

from modernart_widget import lab

AUCTIONS, BIDDERS, TURNS = 1_000_000, 4, 7
SEALED, GENERAL, OTHER = 2, 3, 5
MOST_GROWTH = 13
PRIVATE, COMMON = lab.PrivateValues(BIDDERS), lab.CommonValue(BIDDERS)
PRICE = 66.874


def draw(axis, low=0, high=100):
    shape = (AUCTIONS, BIDDERS) if axis else (BIDDERS, AUCTIONS)
    return np.random.default_rng(1).uniform(low, high, shape)


def first_price(axis):
    return (0.75 * draw(axis)).max(axis=axis).mean()


def second_price(axis):
    return np.sort(draw(axis), axis=axis).take(-2, axis=axis).mean()


def all_pay(axis):
    return (75 * (draw(axis) / 100) ** BIDDERS).sum(axis=axis).mean()


def once_around(axis):
    standing = np.zeros(AUCTIONS)
    for seat, values in enumerate(np.moveaxis(draw(axis), axis, 0)):
        to_come = BIDDERS - 1 - seat
        standing = np.where(
            values > standing, np.maximum(standing, values * to_come / (to_come + 1)), standing
        )
    return standing.mean()


def posted_price(axis):
    return PRICE * (draw(axis) >= PRICE).any(axis=axis).mean()


def reading_dropouts(axis):
    value = np.random.default_rng(2).uniform(50, 250, AUCTIONS)
    signals = np.sort(draw(axis, -20, 20) + np.expand_dims(value, axis), axis=axis)
    lowest, second = signals.take(0, axis=axis), signals.take(-2, axis=axis)
    return ((np.maximum(second - 20, 50) + np.minimum(lowest + 20, 250)) / 2).mean()


def ranked(axis, share=1.0):
    """Rows of the bids, the highest first."""
    return np.moveaxis(np.sort(share * draw(axis), axis=axis), axis, 0)[::-1]


def positions(axis):
    bids = ranked(axis)
    return (200 * bids[1] + 100 * bids[2]).mean()


def discriminatory(axis):
    shares = draw(axis, 0, 1)
    bids = 100 * shares * (2 - 1.5 * shares) / (3 - 2 * shares)
    return np.sort(bids, axis=axis).take([-1, -2], axis=axis).sum(axis=axis).mean()


def vickrey(axis):
    """Two bidders want two of two units. Each pays for the rival's bids that they push out."""
    pairs = np.moveaxis(draw(axis), axis, 0).reshape(2, 2, -1)
    high, low = np.maximum(pairs[:, 0], pairs[:, 1]), np.minimum(pairs[:, 0], pairs[:, 1])
    return (low[::-1] * (high > low[::-1]) + high[::-1] * (low > high[::-1])).sum(axis=0).mean()


def with_fee(axis):
    bids = ranked(axis)
    entered = bids >= 50
    return (bids[1] * entered[1] + 6.25 * entered.sum(axis=0)).mean()


def myerson(axis):
    bids = ranked(axis)
    return (np.maximum(bids[1], 50) * (bids[0] >= 50)).mean()


def in_lab(format, market=PRIVATE, strategies=None, auctions=AUCTIONS, **terms):
    return lab.simulate(format, market, strategies, auctions=auctions, **terms).revenue


CASES = {
    "first-price": (partial(in_lab, "first-price"), first_price, SEALED),
    "first-price, a lambda": (
        partial(in_lab, "first-price", PRIVATE, lambda v: 0.75 * v),
        first_price,
        SEALED,
    ),
    "second-price": (partial(in_lab, "second-price"), second_price, SEALED),
    "all-pay": (partial(in_lab, "all-pay"), all_pay, SEALED),
    "dutch": (partial(in_lab, "dutch"), first_price, OTHER),
    "english": (partial(in_lab, "english"), second_price, OTHER),
    "english, common value": (partial(in_lab, "english", COMMON), reading_dropouts, OTHER),
    "once-around": (partial(in_lab, "once-around"), once_around, OTHER),
    "posted-price": (partial(in_lab, "posted-price"), posted_price, OTHER),
}


def general_cases():
    """Apart from CASES, which tests.benchmarks.release also runs in commits that lack these."""
    third = lab.Sealed(lambda bids: [bids[2]])
    slots = lab.Sealed(lambda bids: [200 * bids[1], 100 * bids[2]], prizes=[200, 100])
    cases = {
        "third-price": (
            partial(in_lab, third, PRIVATE, lambda v: 1.5 * v),
            lambda axis: ranked(axis, 1.5)[2].mean(),
        ),
        "positions": (partial(in_lab, slots, PRIVATE, lambda v: v), positions),
        "uniform-price": (partial(in_lab, "uniform-price", units=2), lambda axis: 2 * ranked(axis)[2].mean()),
        "discriminatory": (partial(in_lab, "discriminatory", units=2), discriminatory),
        "vickrey, demand 2": (partial(in_lab, "vickrey", lab.PrivateValues(2, demand=2), units=2), vickrey),
        "procurement": (
            partial(in_lab, "first-price", lab.PrivateCosts(BIDDERS)),
            lambda axis: (25 + 0.75 * draw(axis)).min(axis=axis).mean(),
        ),
        "entry fee": (partial(in_lab, "second-price", entry_fee=6.25), with_fee),
        "Myerson's": (partial(in_lab, lab.optimal_auction(PRIVATE)), myerson),
    }
    return {name: (*sides, GENERAL) for name, sides in cases.items()}


def least_times(*jobs, turns=TURNS):
    times = np.empty((turns, len(jobs)))
    for turn in range(turns):
        for place, job in enumerate(jobs):
            start = time.process_time()
            job()
            times[turn, place] = time.process_time() - start
    return times.min(axis=0)


def main():
    met = True
    print(f"{'':24}{'lab ms':>8}{'NumPy ms':>10}{'ratio':>7}{'target':>8}")
    for name, (ours, by_hand, target) in (CASES | general_cases()).items():
        revenue = ours()
        assert abs(revenue - by_hand(0)) < 6 * revenue.se, f"{name}: the two sides disagree"
        own, *theirs = least_times(ours, partial(by_hand, 0), partial(by_hand, 1))
        ratio = own / min(theirs)
        met &= ratio <= target
        print(f"{name:24}{own * 1000:8.0f}{min(theirs) * 1000:10.0f}{ratio:7.2f}{target:8}")
    # Ten small runs together, because the least of single short runs would be luckier than a long one can be.
    ten_small, large = least_times(
        lambda: [in_lab("first-price") for _ in range(10)],
        lambda: in_lab("first-price", auctions=10 * AUCTIONS),
    )
    small = ten_small / 10
    print(f"Ten times the auctions take {large / small:.1f} times as long.")
    return 0 if met and large / small <= MOST_GROWTH else 1


if __name__ == "__main__":
    sys.exit(main())
