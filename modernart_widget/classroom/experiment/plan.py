"""What the instructor asked for: a sequence of treatments."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np

from modernart_widget._numbers import count, number
from modernart_widget._spelling import brief, unknown
from modernart_widget.classroom.experiment import markets
from modernart_widget.classroom.experiment import robots as rivals
from modernart_widget.classroom.experiment.rules import Rule, rule_of
from modernart_widget.classroom.experiment.scale import Scale
from modernart_widget.classroom.results.record import letters, tidy
from modernart_widget.lab.equilibria import priced
from modernart_widget.lab.formats import FORMATS, auction_of
from modernart_widget.lab.formats.base import Design, Format
from modernart_widget.lab.markets import Market, PrivateValues
from modernart_widget.lab.strategies import Bidder

Treatments = str | Design | Mapping[str, Any] | Sequence[str | Design | Mapping[str, Any]]

MOST_BIDDERS = 30
MOST_ROUNDS = 200
MOST_TREATMENTS = 12
_SECONDS = (1, 600)
_ID_LETTERS = 6
_TRIAL_AUCTIONS = 20


@dataclass(frozen=True)
class Treatment:
    auction: Format
    rounds: int
    robots: tuple[rivals.Robot, ...]
    seconds: float
    scale: Scale
    rule: Rule | None  # None for a named format
    theory: list[Bidder] | None
    approximate: bool

    @classmethod
    def of(
        cls,
        format: str | Design,
        market: Market | None,
        rounds: int,
        robots: rivals.Robots,
        reserve: float,
        price: float | None,
        seconds: float,
        folder: Path | None,
    ) -> Self:
        markets.check_playable(format, market)
        auction = auction_of(format, PrivateValues() if market is None else market, reserve, None, price)
        count("In an experiment, bidders", auction.buyers, 2, MOST_BIDDERS)
        seconds = number("seconds", seconds, *_SECONDS)
        scale = Scale.of(auction.market, max(auction.prizes))
        auction = _rounded(priced(auction), scale)
        given = rivals.listed(robots, auction.buyers - 1)
        length = count("rounds", rounds, 1, MOST_ROUNDS)
        rule = rule_of(auction, scale)
        theory = rivals.theory(auction, given, rule, scale, folder)
        treatment = cls(auction, length, given, seconds, scale, rule, *theory)
        treatment._try_robots()
        return treatment

    @property
    def format(self) -> str:
        return tidy(self.auction.name)

    @property
    def profit_decimals(self) -> int:
        return self.rule.shown.decimals if self.rule else self.scale.decimals

    def round_profit(self, amount: float) -> float:
        return round(float(amount), self.profit_decimals) + 0.0

    @property
    def bidders(self) -> int:
        return self.auction.buyers

    def rivals_of(self, seat: int) -> dict[int, Bidder]:
        """The robots, by their seats, when the student has this one."""
        seats = [other for other in range(self.bidders) if other != seat]
        return {
            other: rivals.bidder(robot, place, self.auction, self.theory[other] if self.theory else None)
            for place, (other, robot) in enumerate(zip(seats, self.robots, strict=True), 1)
        }

    def _try_robots(self) -> None:
        """A faulty function should fail in the instructor's cell, not in a student's seventh round."""
        rng = np.random.default_rng(0)
        student = rivals.bidder("truthful", 0, self.auction, None)
        signals = self.auction.market._draw(rng, _TRIAL_AUCTIONS).signals
        for seat in {0, self.bidders - 1 if self.auction.bids_in_turn else 0}:
            robots = self.rivals_of(seat)
            self.auction.collect([robots.get(at, student) for at in range(self.bidders)], signals, rng)


def _rounded(auction: Format, scale: Scale) -> Format:
    if max(auction.reserve, auction.price or 0) >= scale.most:
        raise ValueError(f"The reserve or price is far above the values, which end near {scale.high:g}.")
    price = None if auction.price is None else max(scale.round(auction.price), scale.unit)
    return replace(auction, reserve=scale.round(auction.reserve), price=price)


@dataclass(frozen=True)
class Plan:
    treatments: tuple[Treatment, ...]
    seed: int

    @classmethod
    def of(cls, given: Treatments, seed: int, shared: Mapping[str, Any], folder: Path | None = None) -> Self:
        """`shared` holds the terms of a treatment that does not state its own."""
        items = list(given) if isinstance(given, list | tuple) else [given]
        count("The number of treatments", len(items), 1, MOST_TREATMENTS)
        seed = count("seed", seed, 0)
        terms = [_own_terms(item, shared) for item in items]
        some_posted = any(map(_posts_price, terms))
        treatments = []
        for place, own in enumerate(terms, 1):
            unpriced = {"price": None} if some_posted and not _posts_price(own) else {}
            try:
                treatments.append(Treatment.of(**{**shared, **unpriced, **own}, folder=folder))
            except (TypeError, ValueError) as error:
                if len(items) > 1:
                    error.args = (f"Treatment {place}: {error}",)
                raise
        return cls(tuple(treatments), seed)

    @cached_property
    def id(self) -> str:
        terms = [
            (
                (t.format, t.rule.digest) if t.rule else t.format,
                markets.title(t.auction.market),
                t.rounds,
                rivals.title(t.robots),
                t.auction.reserve,
                t.auction.price,
            )
            for t in self.treatments
        ]
        return letters(repr((self.seed, terms)), _ID_LETTERS)

    @property
    def fingerprint(self) -> str:
        return "".join(rivals.fingerprint(robot) for each in self.treatments for robot in each.robots)

    @property
    def places(self) -> list[tuple[int, int]]:
        """The treatment and the round of each auction, both counted from 1."""
        numbered = enumerate(self.treatments, 1)
        return [(place, round) for place, each in numbered for round in range(1, each.rounds + 1)]


def _posts_price(terms: Mapping[str, Any]) -> bool:
    """False for what is no format: its own treatment says so."""
    format = FORMATS.get(str(terms["format"]))
    return format is not None and format.posts_price


def _own_terms(item: object, shared: Mapping[str, Any]) -> dict[str, Any]:
    if not isinstance(item, Mapping):
        return {"format": item}
    for key in item:
        if key != "format" and key not in shared:
            raise TypeError(unknown("term of a treatment", key, ["format", *shared]))
    if "format" not in item:
        raise TypeError(f'A treatment needs a format, as in {{"format": "dutch"}}, but is {brief(item)}.')
    return dict(item)
