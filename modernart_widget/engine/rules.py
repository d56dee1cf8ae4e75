"""The editions and options, and the numbers that they fix."""

import operator
from dataclasses import dataclass, fields
from typing import Any

from modernart_widget._causes import because
from modernart_widget._numbers import count
from modernart_widget._spelling import brief, checks_keywords, unknown
from modernart_widget.engine.cards import Auction

STEP = 1_000
TILES = (30_000, 20_000, 10_000)
CARDS_TO_END_ROUND = 5
ROUNDS = 4
FEWEST_SEATS, MOST_SEATS = 3, 5
MOST_STARTING_MONEY = 1_000_000
EDITIONS = ("blitz", "classic")
SELLING_AUCTIONS = (Auction.OPEN, Auction.ONCE_AROUND, Auction.SEALED, Auction.FIXED_PRICE)

_BLITZ_DEAL = (8, 3, 3, 0)
_CLASSIC_DEAL = {3: (10, 6, 6, 0), 4: (9, 4, 4, 0), 5: (8, 3, 3, 0)}


def whole_number(value: Any) -> int | None:
    """A seat or a move's amount as an int, if it is one. NumPy's integers are; True and 12.0 are not."""
    if isinstance(value, bool) or type(value).__name__ in ("bool", "bool_"):
        return None
    try:
        return operator.index(value)
    except TypeError:
        return None


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Rules:
    """An edition and its options.

    edition: "blitz" or "classic". It sets the deal and the direction of a once-around auction.
    split_double: when another player adds the second card of a double, the two share the price.
    mystery_hand: with three players, a fourth hand whose cards an auctioneer may reveal.
    rounds: 1 to 4.
    money: everyone's starting money.
    auction: one of the four selling types, which then sells every lot.
    """

    edition: str
    split_double: bool
    mystery_hand: bool
    rounds: int
    money: int
    auction: Auction | None

    @checks_keywords
    def __init__(
        self,
        edition: str = "blitz",
        *,
        split_double: bool = False,
        mystery_hand: bool = False,
        rounds: int = ROUNDS,
        money: int = 100_000,
        auction: Auction | str | None = None,
    ) -> None:
        if edition not in EDITIONS:
            raise ValueError(unknown("edition", edition, EDITIONS))
        for name, switch in (("split_double", split_double), ("mystery_hand", mystery_hand)):
            if not isinstance(switch, bool):
                raise ValueError(f"{name} must be True or False, not {brief(switch)}.")
        rounds, money = count("rounds", rounds, 1, ROUNDS), count("money", money, STEP, MOST_STARTING_MONEY)
        if money % STEP:
            raise ValueError(f"money must be a multiple of {STEP:,}, not {money:,}.")
        if auction is not None and auction not in SELLING_AUCTIONS:
            raise ValueError(unknown("selling auction", auction, SELLING_AUCTIONS))
        selling = None if auction is None else Auction(auction)
        values = (edition, split_double, mystery_hand, rounds, money, selling)
        for field, value in zip(fields(self), values, strict=True):
            object.__setattr__(self, field.name, value)

    def __repr__(self) -> str:
        return f"Rules({', '.join(f'{name}={value!r}' for name, value in chosen_options(self).items())})"


_DEFAULT = Rules()
OPTIONS = tuple(field.name for field in fields(Rules))


def chosen_options(rules: Rules) -> dict[str, Any]:
    """The edition, and every option that is not at its default."""
    changed = (name for name in OPTIONS if getattr(rules, name) != getattr(_DEFAULT, name))
    return {name: getattr(rules, name) for name in ("edition", *changed)}


def as_rules(rules: Rules | str) -> Rules:
    if isinstance(rules, Rules):
        return rules
    if isinstance(rules, str):
        return _DEFAULT if rules == _DEFAULT.edition else Rules(rules)
    raise TypeError(f"rules must be 'blitz', 'classic' or a Rules(...), not {brief(rules)}.")


def check_seats(rules: Rules, seats: int) -> None:
    if not FEWEST_SEATS <= seats <= MOST_SEATS:
        message = f"Modern Art is for {FEWEST_SEATS} to {MOST_SEATS} players, not {brief(seats)}."
        raise ValueError(because("seats", message, seats=brief(seats)))
    if rules.mystery_hand and seats != FEWEST_SEATS:
        raise ValueError(because("mystery", f"The mystery hand is for three players only, not {seats}."))


def deal_sizes(rules: Rules, seats: int) -> tuple[int, ...]:
    """How many cards each hand takes before each of the four rounds."""
    return _BLITZ_DEAL if rules.edition == "blitz" else _CLASSIC_DEAL[seats + rules.mystery_hand]
