"""The rivals that an instructor can choose from."""

import functools
import warnings
from collections.abc import Sequence
from pathlib import Path
from types import CodeType
from typing import Any

import numpy as np

from modernart_widget._spelling import brief, unknown
from modernart_widget.classroom.experiment import solutions
from modernart_widget.classroom.experiment.rules import Rule
from modernart_widget.classroom.experiment.scale import Scale
from modernart_widget.lab import equilibria
from modernart_widget.lab.calling import closures
from modernart_widget.lab.equilibria.curves import middles
from modernart_widget.lab.equilibria.models import NoEquilibrium
from modernart_widget.lab.formats.base import Format, Strategy
from modernart_widget.lab.markets import CommonValue, DrawnMarket, Market, Wallet
from modernart_widget.lab.strategies import TRUTHFUL, Bidder, Formula

Robot = str | Strategy
Robots = Robot | Sequence[Robot]

KINDS = ("equilibrium", "truthful", "naive")
_NAIVE_SHARE = 0.9
_SIGNAL_GROUPS = 100


def listed(robots: Robots, number: int) -> tuple[Robot, ...]:
    given: tuple[Any, ...] = tuple(robots) if isinstance(robots, list | tuple) else (robots,) * number
    if len(given) != number:
        raise ValueError(f"robots lists {len(given)}, but the student has {number} rivals in this market.")
    for robot in given:
        if isinstance(robot, str) and robot not in KINDS:
            raise ValueError(unknown("robots", robot, KINDS))
        if not isinstance(robot, str) and not callable(robot):
            raise TypeError(f"robots must be one of {KINDS}, a function or a list, not {brief(robot)}.")
    if mistake := closures.loop_mistake(given):
        warnings.warn(mistake, stacklevel=2)
    return given


def theory(
    auction: Format, robots: Sequence[Robot], rule: Rule | None, scale: Scale, folder: Path | None
) -> tuple[list[Bidder] | None, bool]:
    """Each seat's equilibrium bidder, and whether it is approximate. Unknown only if no robot needs it."""

    def seated(formulas: list[Formula]) -> list[Bidder]:
        return [Bidder(formula, auction, "The equilibrium") for formula in formulas]

    try:
        return seated(equilibria.for_buyers(auction)), False
    except NoEquilibrium as error:
        reason = error.__context__ or error  # without the lab's advice, which is for other calls
    choices = 'robots="naive", "truthful" or a function'
    if rule:
        try:
            return seated(solutions.strategies(auction, rule.digest, scale, folder)), True
        except NoEquilibrium as error:
            reason = error
    elif auction.why_unsolvable() is None:
        choices += ", such as those of lab.solve(format, market).strategies[1:]"
    if "equilibrium" in robots:
        raise NoEquilibrium(
            f'The lab knows no equilibrium for "{auction.name}" in this market: {reason}. Choose {choices}.'
        )
    return None, False


def bidder(robot: Robot, number: int, auction: Format, equilibrium: Bidder | None) -> Bidder:
    if not isinstance(robot, str):
        return Bidder(robot, auction, f"Robot {number}")
    if robot == "equilibrium":
        assert equilibrium is not None
        return equilibrium
    return Bidder(TRUTHFUL if robot == "truthful" else _naive(auction.market), auction, robot)


@functools.lru_cache(maxsize=16)
def _naive(market: Market) -> Formula:
    """It gives no thought to the format, or to what winning says of the others' signals."""
    if market._sign < 0:
        return Formula(lambda cost: cost / _NAIVE_SHARE, "offer a little over your cost")
    if isinstance(market, CommonValue):
        return Formula(lambda signal: np.mean(market._possible(signal), axis=0), "bid the value you expect")
    if isinstance(market, Wallet):
        mean = market._distribution.quantiles(middles(np.linspace(0, 1, 2001))).mean()
        return Formula(lambda signal: signal + (market.bidders - 1) * mean, "bid the value you expect")
    if isinstance(market, DrawnMarket) and not market._private:
        signals, values = (each.ravel() for each in market._sample)
        groups = np.array_split(signals.argsort(), _SIGNAL_GROUPS)
        seen, worth = ([each[group].mean() for group in groups] for each in (signals, values))
        return Formula(lambda signal: np.interp(signal, seen, worth).clip(0), "bid the value you expect")
    return Formula(lambda value: _NAIVE_SHARE * np.maximum(value, 0), "bid a little under your value")


def title(robots: Sequence[Robot]) -> str:
    names = [robot if isinstance(robot, str) else _function_name(robot) for robot in robots]
    return names[0] if len(set(names)) == 1 else " + ".join(names)


def _function_name(strategy: Strategy) -> str:
    name = str(getattr(strategy, "__name__", "")).lower()
    return name if name.isidentifier() and name not in KINDS else "custom"


def fingerprint(robot: Robot) -> str:
    """Changes when the function is edited, so that old rounds are not carried on against new rivals."""
    if isinstance(robot, str):
        return ""
    code = getattr(robot, "__code__", None)
    if not isinstance(code, CodeType):
        return repr(robot if isinstance(robot, Formula) else closures.settings(robot))
    numbers = [constant for constant in code.co_consts if isinstance(constant, int | float)]
    return repr((code.co_code, code.co_names, numbers, closures.settings(robot)))
