"""Views of every kind of decision, to try a bot on."""

import itertools
import random
from collections.abc import Iterable, Iterator

from modernart_widget._numbers import count
from modernart_widget._spelling import checks_keywords, unknown
from modernart_widget.engine import moves
from modernart_widget.engine.game import Game
from modernart_widget.engine.moves import Move
from modernart_widget.engine.rules import STEP, Rules, as_rules
from modernart_widget.engine.view import View

# Each kind of decision, and what it is called in a sentence.
KINDS = {
    "offer": "offering a card",
    "add": "adding a second card",
    "open": "an open auction",
    "once-around": "a once-around auction",
    "sealed": "a sealed auction",
    "price": "naming a fixed price",
    "buy": "buying at a fixed price",
    "reveal": "revealing a mystery card",
}
_OTHER_NAMES = {"bid": "open", "fixed-price": "buy", "double": "add"}
_MOST_DEALS = 200
_USUAL_ROUND = 2  # the first with tiles on the tableau


@checks_keywords
def example_view(
    kind: str = "open",
    *,
    seed: int = 0,
    round: int | None = None,
    seats: int | None = None,
    rules: Rules | str | None = None,
) -> View:
    """A view from the middle of a real game, whose seat has this kind of decision to make.

    kind: "offer", "add", "open", "once-around", "sealed", "price", "buy" or "reveal".
        Also "bid" (an open auction), "fixed-price" (buy) and "double" (add).
    seed: another seed gives another position.
    round: 1 to 4; round 2 unless told.
    seats, rules: four seats and blitz unless told; three and a mystery hand for "reveal".
    """
    if not isinstance(kind, str) or (kind not in KINDS and kind not in _OTHER_NAMES):
        raise ValueError(unknown("kind of decision", kind, [*KINDS, *_OTHER_NAMES]))
    kind = _OTHER_NAMES.get(kind, kind)
    rules = Rules(mystery_hand=kind == "reveal") if rules is None else as_rules(rules)
    if seats is None:
        seats = 3 if rules.mystery_hand else 4
    seats = seats if isinstance(seats, Iterable) else count("seats", seats)  # a game takes names too
    round = min(_USUAL_ROUND, rules.rounds) if round is None else count("round", round, 1, rules.rounds)
    seed = count("seed", seed)
    for deal in range(_MOST_DEALS):
        views = views_of_a_game(seats, rules, seed * _MOST_DEALS + deal)
        for view in itertools.takewhile(lambda view: view.round <= round, views):
            if view.round == round and kind_of(view) == kind and _is_telling(view):
                return view
    raise ValueError(f"With {rules!r}, nobody has a decision of the kind {kind!r} in round {round}.")


def kind_of(view: View) -> str:
    """The key in `KINDS` of this view's decision."""
    return str(view.auction if view.decision == "bid" else view.decision)


def views_of_a_game(seats: int, rules: Rules, seed: int) -> Iterator[View]:
    """The view before each move of a plausible game. No built-in bot plays, so that examples never change."""
    game = Game(seats, rules=rules, seed=seed)
    rng = random.Random(seed)
    while game.to_act:
        seat = game.to_act[0]
        view = game.view(seat)
        yield view
        game.play(seat, _plausible_move(view, rng.random()))


def _plausible_move(view: View, chance: float) -> Move:
    limit = min(view.money, int((0.3 + 0.4 * chance) * view.lot_value / STEP) * STEP)
    match kind_of(view):
        case "price":
            return moves.set_price(limit)
        case "buy":
            return moves.BUY if (view.price or 0) <= limit else moves.PASS
        case "open" if limit > view.high_bid:
            return moves.bid(min(limit, view.high_bid + 4 * STEP))
        case "open" | "once-around" | "sealed":
            return moves.bid(limit) if limit > view.high_bid else moves.PASS
    return view.legal_moves[int(chance * len(view.legal_moves))]


def _is_telling(view: View) -> bool:
    """Whether there is a real choice, in a round that has taken shape."""
    if len(view.legal_moves) < 2 or sum(view.played.values()) < 3:
        return False
    if view.decision == "bid" and view.auction != "sealed" and not view.high_bid:
        return view.rules.money <= 10 * STEP  # with so little, any bid may shut the others out
    return not view.lot or view.lot_value > 0
