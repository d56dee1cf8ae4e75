"""What the judging network is told about a position. Each feature is scaled to about 1."""

import numpy as np

from modernart_widget.bots.expert.position import (
    COLUMNS,
    DOUBLE,
    FORMATS,
    ME,
    SLOTS,
    UNRANKED,
    Array,
    Position,
    next_seat,
    one_hot,
    places,
)
from modernart_widget.bots.expert.yardsticks import ALL_COUNTS, ESTIMATE, RANKED, TILE, count_code
from modernart_widget.engine.rules import CARDS_TO_END_ROUND, FEWEST_SEATS, MOST_SEATS, ROUNDS

PAINTING = 40.0  # a typical payout, in thousands
HAND = 8.0  # a typical hand
_SHORT_OF_CASH, _ENOUGH_CASH = 50.0, 150.0


def side_by_side(features: dict[str, Array], axes: int) -> Array:
    """Named features as one array. Each has the same first `axes` axes, and may have one more."""
    parts = [part if part.ndim > axes else part[..., None] for part in features.values()]
    return np.concatenate(parts, axis=-1, dtype=np.float32)


def _standing_features() -> Array:
    """(counts, artist, feature): all that follows from the cards played alone, worked out once."""
    features = {
        "cards played": one_hot(ALL_COUNTS, CARDS_TO_END_ROUND),
        "place now": one_hot(places(ALL_COUNTS), UNRANKED),
        "behind the leader": (ALL_COUNTS.max(1, keepdims=True) - ALL_COUNTS) / 2,
        "order in a tie": np.broadcast_to(COLUMNS / 2 - 1, ALL_COUNTS.shape),
        "rough chance of a tile": RANKED[..., ESTIMATE],
        "rough tile": TILE[..., ESTIMATE] / (PAINTING / 2),
    }
    return side_by_side(features, axes=2)


_STANDING = _standing_features()


def describe(position: Position) -> tuple[Array, Array]:
    """The features of each artist, and those of the table."""
    code = count_code(position.played)
    worth = (TILE[code, :, ESTIMATE] + RANKED[code, :, ESTIMATE] * position.columns) / PAINTING
    on_easel = one_hot(position.lot_artist, len(COLUMNS)) * position.lot_size[:, None]
    return _artists(position, code, worth, on_easel), _table(position, (worth * on_easel).sum(1))


def _artists(position: Position, code: Array, worth: Array, on_easel: Array) -> Array:
    rows, galleries = np.arange(len(position)), position.galleries
    held = np.einsum("paf->pa", position.hand)
    rivals_cards = position.hand_sizes[:, 1:].sum(1)
    in_rivals_hands = (rivals_cards / np.maximum(position.unseen.sum(1), 1))[:, None]
    mine = galleries[:, :, ME]
    theirs = (np.einsum("pas->pa", galleries) - mine) / (position.seats[:, None] - 1).astype(np.float32)
    following = next_seat(position.turn, position.seats, position.hand_sizes + position.dealing[:, None])
    features = {
        "standing": _STANDING[code],
        "earlier tiles": position.columns / PAINTING,
        "rough payout": worth,
        "my cards by format": position.hand,
        "my cards": held / 2,
        "I hold one": held > 0,
        "I hold a double and its partner": np.minimum(
            position.hand[..., DOUBLE], held - position.hand[..., DOUBLE]
        ),
        "I can end the round alone": held + position.played >= CARDS_TO_END_ROUND,
        "rough worth of my cards": held * worth / 2,
        "unseen": position.unseen / HAND,
        "likely in rivals' hands": position.unseen * in_rivals_hands / 4,
        "doubles likely in rivals' hands": position.unseen_doubles * in_rivals_hands,
        "paintings by seat": galleries,
        "paintings of the seat on turn": galleries[rows, :, position.turn],
        "paintings of the seat after": galleries[rows, :, following],
        "my edge": mine - theirs,
        "rough worth of my edge": (mine - theirs) * worth,
        "on the easel": on_easel,
        "rough worth on the easel": on_easel * worth,
    }
    return side_by_side(features, axes=2)


def _table(position: Position, lot_worth: Array) -> Array:
    present, has_lot = position.present, position.lot_size > 0
    habits = position.habits * present[..., None]
    on_turn = one_hot(position.turn, MOST_SEATS)
    features = {
        "players": one_hot(position.seats - FEWEST_SEATS, MOST_SEATS - FEWEST_SEATS + 1),
        "classic": position.classic,
        "rounds left": one_hot(position.rounds_left, ROUNDS),
        "about to be dealt": position.dealing / 4,
        "later deals": position.deals / 4,
        "cards played": position.played.sum(1) / HAND,
        "cards in all hands": position.hand_sizes.sum(1) / (3 * HAND),
        "hardly any cards left": np.maximum(1 - position.hand_sizes.sum(1) / HAND, 0),
        "hand sizes": position.hand_sizes / (HAND / 2),
        "out of cards": (position.hand_sizes == 0) & present,
        "cash": np.minimum(position.money / _ENOUGH_CASH, 1),
        "short of cash": np.maximum(1 - position.money / _SHORT_OF_CASH, 0) * present,
        "on turn": on_turn,
        "turns until mine": -position.turn % position.seats / 2,
        "lot's format": one_hot(position.lot_format, len(FORMATS)) & has_lot[:, None],
        "lot's size": position.lot_size,
        "lot's rough worth, by seller": on_turn * lot_worth[:, None],
        "rivals' habits": habits[:, 1:].reshape(len(position), -1),
        "average rival's habits": 2 * np.einsum("psh->ph", habits[:, 1:]) / (position.seats[:, None] - 1),
        "keenest rival": 2 * np.where(present, habits[..., ESTIMATE], -1)[:, SLOTS != ME].max(1),
        "the only format": one_hot(position.only_format, len(FORMATS)),
    }
    return side_by_side(features, axes=1)
