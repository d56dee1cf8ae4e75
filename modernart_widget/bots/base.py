"""`Bot`: hooks that say what a lot is worth, and the library that turns the answers into moves."""

import numbers
import random
import warnings
from decimal import Decimal
from typing import Any, Self

from modernart_widget._spelling import brief, checks_keywords, nearest
from modernart_widget.bots import habits
from modernart_widget.engine import moves
from modernart_widget.engine.cards import Auction, Card, find_card
from modernart_widget.engine.moves import Move
from modernart_widget.engine.rules import STEP
from modernart_widget.engine.view import View

HOOKS = (
    "act",
    "choose_limit",
    "choose_sealed_bid",
    "choose_price",
    "choose_offer",
    "choose_second_card",
    "choose_reveal",
)

_ROUNDING_SLACK = 1e-6  # 0.57 * 100_000 is a hair under 57,000
_OPEN, _SEALED = Auction.OPEN, Auction.SEALED


class BadAnswer(ValueError):
    """A bot's hook returned something that cannot be turned into a move."""


class Bot:
    """An opponent. Override any `choose_…` hook, or `act` for full control.

    Draw chance from `self.rng`, which each game seeds, so that games can be repeated.
    """

    name: str
    rng: random.Random
    _seed: int | None

    def __new__(cls, *args: Any, **kwargs: Any) -> Self:
        # Set here, so that a subclass that forgets super().__init__() still works.
        bot = super().__new__(cls)
        if not hasattr(cls, "name"):
            bot.name = cls.__name__
        bot._seed = None
        bot.rng = random.Random(0)
        return bot

    @checks_keywords
    def __init__(self, name: str | None = None, seed: int | None = None) -> None:
        if name is not None:
            self.name = name
        self._seed = int(seed) if isinstance(seed, numbers.Integral) else seed
        self.rng = random.Random(self._seed)

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        for name, hook in misspelt_hooks(cls).items():
            if name in vars(cls):
                warnings.warn(f"{cls.__name__}.{name} is never called. Did you mean {hook}?", stacklevel=2)

    def __repr__(self) -> str:
        kind = type(self).__name__
        return f"{kind}()" if self.name == kind else f"{kind}(name={self.name!r})"

    def choose_limit(self, view: View) -> float:
        """The most to pay for the whole lot."""
        return habits.usual_limit(view)

    def choose_sealed_bid(self, view: View) -> float:
        """The amount in the fist; under 1,000 is an empty one."""
        return self.choose_limit(view)

    def choose_price(self, view: View) -> float:
        """The fixed price to ask. If nobody takes it, you pay it."""
        return self.choose_limit(view)

    def choose_offer(self, view: View) -> Card | str:
        """The card from `view.hand` to sell."""
        return habits.usual_offer(view)

    def choose_second_card(self, view: View) -> Card | str | None:
        """A card to add to the double, or None."""
        return habits.usual_second_card(view)

    def choose_reveal(self, view: View) -> bool:
        """Whether to turn up a card of the mystery hand."""
        return habits.usual_reveal(view)

    def act(self, view: View) -> Move:
        """The move for `view.decision`."""
        # Every move of every tournament comes through here, so this reads the view's fields directly.
        phase = view._phase
        decision = phase.decision if view._seat in phase.to_act else None
        if decision == "bid":
            return self._bid_move(view)
        if decision == "buy":
            limit = self._as_amount("choose_limit", self.choose_limit(view), view)
            return moves.BUY if (view.price or 0) <= limit else moves.PASS
        if decision == "offer":
            return moves.offer(self._as_card("choose_offer", self.choose_offer(view), view))
        if decision == "add":
            if (card := self.choose_second_card(view)) is None:
                return moves.PASS
            return moves.add_card(self._as_card("choose_second_card", card, view))
        if decision == "price":
            return moves.set_price(self._as_amount("choose_price", self.choose_price(view), view))
        if decision == "reveal":
            answer = self.choose_reveal(view)
            if not isinstance(answer, numbers.Integral) and type(answer).__name__ not in ("bool", "bool_"):
                raise self._bad_answer("choose_reveal", answer, "True or False")
            return moves.REVEAL if answer else moves.PASS
        raise ValueError(f"{self.name} has nothing to decide: this view's seat is not among game.to_act.")

    def _bid_move(self, view: View) -> Move:
        phase = view._phase
        auction = phase.lot and phase.lot.auction
        if auction is _SEALED:
            amount = self._as_amount("choose_sealed_bid", self.choose_sealed_bid(view), view)
            return moves.bid(amount) if amount else moves.PASS
        limit = self._as_amount("choose_limit", self.choose_limit(view), view)
        standing = phase.high_bid
        if limit <= standing:
            return moves.PASS
        if not standing and len(phase.to_act) == 1 and view.is_auctioneer:
            return moves.PASS  # all others have passed, so a pass gets the lot for nothing
        if auction is _OPEN:
            return moves.bid(standing + ((limit - standing) // (3 * STEP) * STEP or STEP))
        return moves.bid(standing + STEP if view.is_auctioneer else limit)  # the auctioneer bids last

    def _as_amount(self, hook: str, answer: Any, view: View) -> int:
        """Rounded down to a step, and kept between 0 and the bot's money."""
        if type(answer) is not float and type(answer) is not int:
            if getattr(answer, "ndim", None) == 0:  # from NumPy
                answer = answer.item()
            if isinstance(answer, bool) or not isinstance(answer, numbers.Real | Decimal):
                raise self._bad_answer(hook, answer, "an amount of money, such as 12_000")
            answer = float(answer)
        money = 0 if view._seat is None else view._board.balances[view._seat]  # view.money, without the call
        if answer >= money:
            return money
        if answer > 0:
            return int(answer / STEP + _ROUNDING_SLACK) * STEP
        if answer <= 0:
            return 0
        raise self._bad_answer(hook, answer, "an amount of money, and NaN (from 0 / 0, say) is none")

    def _as_card(self, hook: str, answer: object, view: View) -> Card:
        card = find_card(answer)
        if card is None or card not in view.hand:
            raise self._bad_answer(hook, answer, "a card from view.hand")
        return card

    def _bad_answer(self, hook: str, answer: object, wanted: str) -> BadAnswer:
        # Two hooks fall back on the limit, and then it is the limit that was wrong.
        if hook in ("choose_sealed_bid", "choose_price") and getattr(type(self), hook) is getattr(Bot, hook):
            hook = "choose_limit"
        return bad_answer(f"{self.name}.{hook}", answer, wanted)


def bad_answer(source: str, answer: object, wanted: str) -> BadAnswer:
    hint = " Is a `return` missing?" if answer is None else ""
    return BadAnswer(f"{source} returned {brief(answer)}, but it must return {wanted}.{hint}")


def misspelt_hooks(kind: type) -> dict[str, str]:
    """The methods of a bot's class whose names just miss a hook that it leaves alone, with that hook."""
    own = {
        name: value
        for base in kind.__mro__[::-1]
        if base not in (Bot, object)
        for name, value in vars(base).items()
    }
    # A method that the class calls itself is a helper, whatever its name.
    called = {
        name for value in own.values() for name in getattr(getattr(value, "__code__", None), "co_names", ())
    }
    spellings = {hook: hook for hook in HOOKS}
    spellings |= {hook.removeprefix("choose_"): hook for hook in HOOKS}
    spellings |= {"choose_bid": "choose_limit", "choose_card": "choose_offer"}
    misses = {}
    for name, value in own.items():
        if callable(value) and name not in HOOKS and name not in called and not name.startswith("_"):
            guess = nearest(name, spellings, cutoff=0.8)
            if guess and spellings[guess] not in own:
                misses[name] = spellings[guess]
    return misses
