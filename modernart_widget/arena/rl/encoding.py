"""A view as numbers and a number as a move, alike for three to five seats, and the bot that uses both."""

from collections.abc import Callable, Iterable
from typing import Any, SupportsIndex, TypedDict

import numpy as np
from numpy.typing import NDArray

from modernart_widget._spelling import brief, checks_keywords
from modernart_widget.bots.base import Bot
from modernart_widget.engine import moves
from modernart_widget.engine.cards import ARTISTS, Auction, Card
from modernart_widget.engine.errors import IllegalMove
from modernart_widget.engine.events import Moved
from modernart_widget.engine.moves import AmountMoves, Bid, CardMove, Move
from modernart_widget.engine.rules import MOST_SEATS, ROUNDS, STEP, whole_number
from modernart_widget.engine.view import View

MONEY_UNIT = 100_000
HIGHEST_VALUE = 200.0  # above any count, and any fortune in MONEY_UNITs
HIGHEST_AMOUNT = 250_000  # no lot can pay more than 240,000

_AUCTIONS = tuple(Auction)
_DECISIONS = ("offer", "add", "bid", "price", "buy", "reveal")
_CARD_KINDS = len(ARTISTS) * len(_AUCTIONS)
_PLAIN = (moves.PASS, moves.BUY, moves.REVEAL)
FIRST_CARD = len(_PLAIN)
FIRST_AMOUNT = FIRST_CARD + _CARD_KINDS
ACTIONS = FIRST_AMOUNT + HIGHEST_AMOUNT // STEP + 1


class Observation(TypedDict):
    observation: NDArray[np.float32]
    action_mask: NDArray[np.int8]


def observe(view: View) -> Observation:
    numbers = [number for part in features(view).values() for number in part]
    return {"observation": np.array(numbers, dtype=np.float32), "action_mask": action_mask(view)}


def features(view: View) -> dict[str, list[float]]:
    """The parts of an observation, in order. Seats count clockwise from the view's own."""
    rules, count = view.rules, len(view.players)
    seats = [((view.seat or 0) + step) % count for step in range(count)]
    asked = (*view._phase.to_act, *view._phase.to_come)
    bids = _bids_on_this_lot(view)

    def by_seat(values: Iterable[float], each: int = 1) -> list[float]:
        return [*values, *[0] * (each * (MOST_SEATS - count))]

    return {
        "decision": [view.decision == decision for decision in _DECISIONS],
        "round": [view.round == number + 1 for number in range(ROUNDS)],
        "auction": [view.auction is auction for auction in _AUCTIONS],
        "lot": _by_artist(view.lot),
        "lot_value": [view.lot_value / MONEY_UNIT],
        "high_bid": [view.high_bid / MONEY_UNIT],
        "price": [(view.price or 0) / MONEY_UNIT],
        "hand": _by_kind(view.hand),
        "unseen": _by_kind(view.unseen),
        "played": list(view.played.values()),
        "columns": [sum(row[artist] for row in view.tableau) / MONEY_UNIT for artist in ARTISTS],
        "values": [value / MONEY_UNIT for value in view.values.values()],
        "seated": by_seat(1 for _ in seats),
        "balances": by_seat(view.balances[seat] / MONEY_UNIT for seat in seats),
        "hand_sizes": by_seat(view.hand_sizes[seat] for seat in seats),
        "auctioneer": by_seat(seat == view.auctioneer for seat in seats),
        "bids": by_seat(bids.get(seat, 0) / MONEY_UNIT for seat in seats),
        "still_to_ask": by_seat(seat in asked for seat in seats),
        "galleries": by_seat((n for seat in seats for n in _by_artist(view.galleries[seat])), len(ARTISTS)),
        "rules": [
            rules.edition == "classic",
            rules.split_double,
            rules.mystery_hand,
            rules.rounds - view.round,
        ],
    }


def action_mask(view: View) -> NDArray[np.int8]:
    mask = np.zeros(ACTIONS, dtype=np.int8)
    legal = view.legal_moves
    if isinstance(legal, AmountMoves):
        is_bid = view.decision == "bid"
        lowest = view.high_bid // STEP + 1 if is_bid else 0
        mask[0] = is_bid
        mask[FIRST_AMOUNT + lowest : FIRST_AMOUNT + view.money // STEP + 1] = 1
    else:
        for move in legal:
            mask[FIRST_CARD + _kind(move.card) if isinstance(move, CardMove) else _PLAIN.index(move)] = 1
    return mask


def move_for(action: Any, view: View) -> Move:
    """The move that an action stands for. Raises IllegalMove if the mask rules it out."""
    number = whole_number(action)
    who = "A spectator" if view.seat is None else view.players[view.seat]
    if number is None or not 0 <= number < ACTIONS:
        raise IllegalMove(
            f"{who} cannot play {brief(action)}: an action is a whole number from 0 to {ACTIONS - 1}."
        )
    if not action_mask(view)[number]:
        raise IllegalMove(f"{who} cannot play action {number} now: choose one where action_mask is 1.")
    if number < FIRST_CARD:
        return _PLAIN[number]
    if number < FIRST_AMOUNT:
        card = next(card for card in view.hand if _kind(card) == number - FIRST_CARD)
        return moves.offer(card) if view.decision == "offer" else moves.add_card(card)
    amount = (number - FIRST_AMOUNT) * STEP
    return moves.bid(amount) if view.decision == "bid" else moves.set_price(amount)


def _kind(card: Card) -> int:
    return card._column * len(_AUCTIONS) + _AUCTIONS.index(card.auction)


def _by_kind(cards: Iterable[Card]) -> list[float]:
    counts = [0.0] * _CARD_KINDS
    for card in cards:
        counts[_kind(card)] += 1
    return counts


def _by_artist(cards: tuple[Card, ...]) -> list[float]:
    return [sum(card.artist is artist for card in cards) for artist in ARTISTS]


def _bids_on_this_lot(view: View) -> dict[int, int]:
    bids: dict[int, int] = {}
    for event in reversed(view.events if view.high_bid else ()):
        if isinstance(event, Moved):
            if isinstance(event.move, CardMove):
                break
            if isinstance(event.move, Bid):
                bids.setdefault(event.seat, event.move.amount)
    return bids


class PolicyBot(Bot):
    """Plays `policy(observation)`, which takes what `env().observe` gives and returns an action."""

    @checks_keywords
    def __init__(self, policy: Callable[[Observation], SupportsIndex], *, name: str | None = None) -> None:
        if not callable(policy):
            raise TypeError(f"A policy is a function from an observation to an action, not {brief(policy)}.")
        own = getattr(policy, "__name__", "")
        super().__init__(name or (own if own.isidentifier() else "Policy"))
        self.policy = policy

    def act(self, view: View) -> Move:
        return move_for(self.policy(observe(view)), view)
