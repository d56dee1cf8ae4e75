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
SEALED, OTHER = 2, 5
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


def in_lab(format, market=PRIVATE, strategies=None, auctions=AUCTIONS):
    return lab.simulate(format, market, strategies, auctions=auctions).revenue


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
    for name, (ours, by_hand, target) in CASES.items():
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
