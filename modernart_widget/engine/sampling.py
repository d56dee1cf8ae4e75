"""Guessing a whole game from one seat's view."""

import random
from typing import Any

from modernart_widget._numbers import count
from modernart_widget._spelling import brief
from modernart_widget.engine.auctions import Sealed
from modernart_widget.engine.cards import Card
from modernart_widget.engine.deck import deal_places, fill_deck, shuffle
from modernart_widget.engine.events import FistClosed, Moved
from modernart_widget.engine.game import Game
from modernart_widget.engine.history import cards_shown
from modernart_widget.engine.rules import STEP, whole_number
from modernart_widget.engine.state import State
from modernart_widget.engine.view import View


def sample_game(view: View, rng: Any) -> Game:
    if rng is None or whole_number(rng) is not None:
        rng = random.Random(whole_number(rng))
    elif isinstance(rng, float):
        rng = random.Random(count("rng", rng))
    elif not callable(getattr(rng, "random", None)):
        raise TypeError(f"rng must be a random.Random, a NumPy generator or a seed, not {brief(rng)}.")
    seats = len(view.players)
    shown: list[list[Card]] = [[] for _ in range(seats + view.rules.mystery_hand)]
    for holder, card in cards_shown(view.events):
        shown[seats if holder is None else holder].append(card)

    # A hand's nth card to be played can always have been its nth to be dealt, so the history stays legal.
    deals = deal_places(view.rules, seats)[: view.round]
    places = [[place for deal in deals for place in deal[hand]] for hand in range(len(shown))]
    fixed: dict[int, Card] = {}
    for hand, cards in enumerate(shown):
        known = cards + list(view.hand) if hand == view.seat else cards
        fixed.update(zip(places[hand], known, strict=False))

    state = object.__new__(State)
    state.deck = fill_deck(fixed, shuffle(list(view.unseen), rng))
    held = [
        tuple(state.deck[place] for place in places[hand][len(shown[hand]) :]) for hand in range(len(shown))
    ]
    state.hands = tuple(held[:seats])
    state.mystery = held[seats] if view.rules.mystery_hand else ()
    state.board, state.phase, state.recent = view._board, view._phase, view._recent
    state.fists = tuple(_fist(view, seat, rng) for seat in range(seats))
    state.move_count = sum(isinstance(event, Moved | FistClosed) for event in view.events)
    return Game._of(state)


def _fist(view: View, seat: int, rng: Any) -> int:
    if seat == view.seat:
        return view._fist
    if isinstance(view._phase, Sealed) and seat not in view._phase.to_act:
        return int(rng.random() * (view.balances[seat] // STEP + 1)) * STEP
    return 0
