"""A format of the instructor's own: what tells it from any other, and what a student is told of it."""

import functools
import inspect
import math
import random
import re
from typing import NamedTuple

import numpy as np

from modernart_widget._spelling import brief
from modernart_widget.classroom.experiment.scale import Scale
from modernart_widget.classroom.results.record import decimals_of, letters
from modernart_widget.lab._numbers import Array
from modernart_widget.lab.formats.base import Format
from modernart_widget.lab.formats.optimal import Myerson
from modernart_widget.lab.formats.outcomes import Outcome, Ranking
from modernart_widget.lab.formats.own import OwnRule, Sealed
from modernart_widget.wire import classroom_snapshots as wire

_UNNAMED = Sealed(lambda bids: []).name  # it is meant for the instructor, and is in English
_TRIALS = 2_000
_DIGEST_LETTERS = 6
_DIGEST_DECIMALS = 4  # beyond those on screen
_PRIZE_DIGITS = 2
_EXAMPLE_ROWS = 30
_LONGEST_DESCRIPTION = 2_000
# Each example's highest and lowest bid, as shares of the range of the values, and how the rest bunch.
_EXAMPLES = ((0.87, 0.23, 1.15), (0.58, 0.09, 2.3), (0.96, 0.61, 0.6))


class Rule(NamedTuple):
    digest: str
    shown: wire.Rule


class RuleFailed(ValueError):
    """The instructor's rule raised an error, or returned nonsense, in mid-experiment."""


def settle(auction: Format, bids: Array, rng: np.random.Generator) -> Outcome:
    try:
        return auction.settle(bids, rng)
    except ValueError as error:
        raise RuleFailed(error) from error


def rule_of(auction: Format, scale: Scale) -> Rule | None:
    """None for a named format. A faulty rule should fail here, in the instructor's cell."""
    if not isinstance(auction, OwnRule | Myerson):
        return None
    if not auction.name.isprintable():
        raise ValueError(f"In an experiment a format's name must be printable, not {brief(auction.name)}.")
    trials = _trial_bids(auction, scale)
    digest, again = (_digest(auction, trials, scale) for _ in range(2))
    if digest != again:
        raise ValueError(
            f'The rule of "{auction.name}" gave other payments for the same bids. An experiment needs a rule '
            "without chance, so that all students play the same one."
        )
    prizes: list[float] = np.trim_zeros(np.array(auction.prizes[: len(trials)]), "b").tolist()
    if not prizes:
        raise ValueError(f'In "{auction.name}" none of {auction.buyers} bidders can win a prize.')
    # A fraction adds decimals to the profits, but a third must not add sixteen.
    enough = _PRIZE_DIGITS + max(math.floor(-math.log10(max(prizes))), 0)
    decimals = scale.decimals + min(max(map(decimals_of, prizes)), enough)
    examples = [
        awards(auction.settle(bids[:, None], np.random.default_rng(0)), decimals)[:_EXAMPLE_ROWS]
        for bids in _example_bids(auction, scale)
    ]
    if isinstance(auction, Myerson):
        least = max(float(auction.tables[0].bid_for(np.zeros(1), "left")[0]), auction.reserve)
        return Rule(digest, wire.Rule(auction.name, "", prizes, decimals, examples, scale.round(least)))
    name = "" if auction.name == _UNNAMED else auction.name
    about = description(auction.design._rule)
    return Rule(digest, wire.Rule(name, about, prizes, decimals, examples, None))


def awards(outcome: Outcome, decimals: int) -> list[wire.Award]:
    """Of one auction, by rank."""
    bids = np.nan_to_num(outcome.bids[:, 0], posinf=0).tolist()
    order = (lambda row: outcome.rank(row)[0]) if isinstance(outcome, Ranking) else lambda row: -bids[row]
    demand, rows = outcome.auction.market._demand, sorted(range(len(bids)), key=order)
    return [wire.Award(row // demand, bids[row], *share(outcome, row, decimals)) for row in rows]


def share(outcome: Outcome, row: int, decimals: int) -> tuple[float, float]:
    """What one bid wins and pays. A spreadsheet keeps only 15 digits."""
    prize, payment = float(outcome.prize(row)[0]), float(outcome.charge(row)[0])
    return float(f"{prize:.12g}"), round(payment, decimals) + 0.0


def description(function: object) -> str:
    """The docstring of a function that the user wrote, with its lines rejoined."""
    if isinstance(function, functools.partial):
        return description(function.func)
    written = inspect.isfunction(function) or inspect.ismethod(function)
    text = inspect.getdoc(function) if written or inspect.isfunction(type(function).__call__) else None
    text = re.sub(r"(?<=\S) *\n *(?![-*•] |\d+[.)] )(?=\S)", " ", text or "").strip()
    text = text if len(text) <= _LONGEST_DESCRIPTION else f"{text[:_LONGEST_DESCRIPTION]}…"
    return text.encode(errors="replace").decode()


def _digest(auction: Format, trials: Array, scale: Scale) -> str:
    """By what the rule does, as its bytecode differs from one Python to the next."""
    if isinstance(auction, Myerson):  # its lotteries would blur the payments
        found = np.array([table.of(row) for table, row in zip(auction.tables, trials, strict=True)])
    else:
        outcome = auction.settle(trials, np.random.default_rng(0))
        assert isinstance(outcome, Ranking)
        found = np.zeros_like(trials)
        found[: len(outcome.paid)] = outcome.paid
    amounts = found.round(scale.decimals + _DIGEST_DECIMALS) + 0.0
    return letters(repr((auction.prizes, amounts.tolist())), _DIGEST_LETTERS)


def _trial_bids(auction: Format, scale: Scale) -> Array:
    """Likely bids and wild ones, ties and passes. Python, unlike NumPy, promises the same draws for good."""
    draw = random.Random(0).random
    rows = auction.buyers * auction.market._demand
    shares = np.array([[draw() for _ in range(_TRIALS)] for _ in range(rows)])
    likely = scale.low + shares * (scale.high - scale.low)
    kinds = [
        likely,
        shares * scale.high * 2,
        scale.most * shares**4,
        np.ceil(shares * 3) * scale.high / 3,
        np.where(shares < 0.5, 0, np.roll(likely, 1, axis=1)),
        np.where(np.arange(rows)[:, None] == 0, likely, 0),
    ]
    bids = np.choose(np.arange(_TRIALS) % len(kinds), kinds).round(scale.decimals)
    bids[0] = np.maximum(bids[0], max(auction.reserve, scale.unit))  # a rule need not know what no bids cost
    if auction.market._sign < 0:  # there the reserve is the worst offer that counts
        bids[bids == 0] = auction.no_bid
        bids[0] = np.minimum(likely[0].round(scale.decimals), auction.reserve)
    return np.asarray(bids)


def _example_bids(auction: Format, scale: Scale) -> list[Array]:
    """In the last, all but one pass, which shows what stands in for their bids."""
    low, high = max(scale.low, auction.reserve), scale.high
    if auction.market._sign < 0:
        low, high = scale.low, min(scale.high, auction.reserve)
    spread = high - low if high > low else scale.high - scale.low
    places = np.linspace(1, 0, auction.buyers * auction.market._demand)
    shares = [last + (first - last) * places**bunching for first, last, bunching in _EXAMPLES]
    # Whole ticks are easier to add up, and the roll gives the student another rank each time.
    ticks = [np.roll(np.ceil((low + each * spread) / scale.tick), at) for at, each in enumerate(shares)]
    examples = [(each * scale.tick).round(scale.decimals) for each in ticks]
    return [*examples, np.where(places == 1, examples[0], auction.no_bid)]
