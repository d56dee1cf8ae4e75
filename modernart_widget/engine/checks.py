"""The checks on a card or an amount that several phases share."""

import math
from typing import Any

from modernart_widget._spelling import brief, nearest
from modernart_widget.engine.cards import CARDS, Card
from modernart_widget.engine.errors import Refusal
from modernart_widget.engine.moves import VERBS, AmountMove, CardMove, SetPrice
from modernart_widget.engine.rules import STEP, whole_number

_LARGEST_SHOWN = 10**15


def check_card(move: CardMove, hand: tuple[Card, ...]) -> Card:
    card: object = move.card
    if not isinstance(card, Card):
        guess = nearest(card, (known.id for known in CARDS))
        raise Refusal("unknown-card", hint=f" Did you mean {guess!r}?" if guess else "")
    if card not in hand:
        raise Refusal("not-in-hand")
    return card


def check_amount(move: AmountMove, lowest: int, money: int) -> int:
    """The move's amount, if it is a step between `lowest` and `money`."""
    amount: int | None = move.amount
    if type(amount) is not int:
        amount = whole_number(amount)
    if amount is None:
        raise Refusal("not-whole", hint=_hint(move, lowest, money))
    if amount > 0 and amount % STEP:
        raise Refusal("step", hint=_hint(move, lowest, money))
    if amount < lowest:
        if isinstance(move, SetPrice):
            raise Refusal("negative")
        if lowest > STEP:
            raise Refusal("outbid", high_bid=lowest - STEP)
        raise Refusal("too-low", lowest=lowest)
    if amount > money:
        raise Refusal("too-much", money=money)
    return amount


def _hint(move: AmountMove, lowest: int, money: int) -> str:
    """The legal amount that was probably meant."""
    amount: Any = move.amount if isinstance(move.amount, float) else whole_number(move.amount)
    if amount is None or not 0 < amount <= money:
        return ""
    meant = math.floor(amount if amount < STEP else amount / STEP) * STEP
    return f" Did you mean {type(move)(meant)!r}?" if lowest <= meant <= money else ""


def describe(move: object) -> str:
    """An attempted move as a verb phrase, for a message."""
    verb = VERBS.get(type(move))  # type: ignore[arg-type]
    if verb is None:
        return f"play {brief(move)}"
    if isinstance(move, CardMove):
        return f"{verb} {move.card if isinstance(move.card, Card) else brief(move.card)}"
    if isinstance(move, AmountMove):
        amount = whole_number(move.amount)
        shown = f"{amount:,}" if amount is not None and abs(amount) < _LARGEST_SHOWN else brief(move.amount)
        return f"{'name a price of' if isinstance(move, SetPrice) else verb} {shown}"
    return verb
