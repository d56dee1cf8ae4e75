"""`Sealed`: a format of the user's own, given by what each rank pays."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from modernart_widget._spelling import brief, checks_keywords
from modernart_widget.lab._numbers import Array, amount
from modernart_widget.lab.calling.columnwise import Columnwise
from modernart_widget.lab.formats.base import Design, Format
from modernart_widget.lab.markets import MOST_BIDDERS

_LONGEST_NAME = 60
_EXAMPLE = "lambda bids: [bids[1]]"


class Sealed(Design):
    """A sealed-bid format of your own. It goes wherever a format's name does.

    `rule` gets the list of all bids, the best first, with the reserve in place of each pass. It returns
    a list of what the first ranks pay; the others pay nothing. `prizes` says what the first ranks win, as
    multiples of their value: by default one unit, or as many as `units=` says.

    >>> third = lab.Sealed(lambda bids: [bids[2]], name="third-price")
    """

    @checks_keywords
    def __init__(
        self, rule: Callable[[Any], Any], *, name: str | None = None, prizes: Sequence[float] | None = None
    ) -> None:
        if not callable(rule):
            raise TypeError(f"rule must be a function of the bids, such as {_EXAMPLE}, not {brief(rule)}.")
        if name is None:
            own = getattr(rule, "__name__", "<lambda>")
            name = "your format" if own == "<lambda>" else own[:_LONGEST_NAME]
        if not (isinstance(name, str) and 0 < len(name.strip()) <= _LONGEST_NAME):
            raise ValueError(f"name must be a text of 1 to {_LONGEST_NAME} letters, not {brief(name)}.")
        self.name = " ".join(name.split())
        self._rule, self._prizes = rule, None if prizes is None else _checked(prizes)

    def __repr__(self) -> str:
        prizes = "" if self._prizes is None else f", prizes=[{', '.join(f'{p:g}' for p in self._prizes)}]"
        return f"Sealed(name={self.name!r}{prizes})"

    def _auction(self, **terms: Any) -> Format:
        prizes = self._prizes or (1.0,) * terms["units"]
        if terms["units"] not in (1, len(prizes)):
            has = f"{len(prizes)} prize{'s' * (len(prizes) > 1)}"
            raise ValueError(f'units is {terms["units"]}, but "{self.name}" has {has}.')
        advice = f"It must return a list of finite amounts, at most one for each bid, as {_EXAMPLE} does."
        rule = Columnwise(self._rule, f'The rule of "{self.name}"', "the bids", advice, full=False)
        terms["units"] = len(prizes)
        return OwnRule(**terms, name=self.name, design=self, rule=rule)


@dataclass(frozen=True, kw_only=True)
class OwnRule(Format):
    sealed = True

    name: str
    design: Sealed
    rule: Columnwise

    def pays(self, ranked: Array) -> Array:
        return self.rule(ranked)

    @property
    def prizes(self) -> tuple[float, ...]:
        return self.design._prizes or super().prizes

    @property
    def slow(self) -> bool:
        return not self.rule.takes_arrays


def _checked(prizes: Any) -> tuple[float, ...]:
    prizes = prizes.tolist() if hasattr(prizes, "tolist") else prizes  # an array or a Series
    if not isinstance(prizes, list | tuple | range) or not 0 < len(prizes) <= MOST_BIDDERS:
        raise TypeError(
            f"prizes must list 1 to {MOST_BIDDERS} numbers, such as [200, 100], not {brief(prizes)}."
        )
    checked = tuple(amount("A prize", prize) for prize in prizes)
    if not any(checked):
        raise ValueError("At least one prize must be above 0.")
    return checked
