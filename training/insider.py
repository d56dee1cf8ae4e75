"""How the judge learns its `windfall`: the profit that is owed to who the rivals are.

For the rest of a round, the insider accounts for it: a small network, used only in training, that knows the
rivals' true traits. For later rounds, the judge is asked what would come at an ordinary table.
"""

from dataclasses import replace

import numpy as np
from numpy.lib.recfunctions import structured_to_unstructured

from modernart_widget.bots.expert.features import HAND, PAINTING, side_by_side
from modernart_widget.bots.expert.networks import PROFIT_UNIT, Networks, Tensor
from modernart_widget.bots.expert.position import FORMATS, Array, Position, one_hot
from modernart_widget.engine.rules import ROUNDS
from training.field import TRAITS

NAME = "insider"
# Typical of a sound player after a round: see `memory.habits`.
_ORDINARY_HABITS = np.array([0.05, -0.02, 0.15, 0.22, 0.75, -0.24, 0.03], np.float32)


def at_an_ordinary_table(position: Position) -> Position:
    return replace(position, habits=np.broadcast_to(_ORDINARY_HABITS, position.habits.shape))


def secrets(position: Position, experts: Array, traits: Array, round: Array) -> Array:
    """What it is told. `experts` and `traits` are (seat), as the position counts them.

    It is told nothing that a sale changes, or it might take that effect from the judge.
    """
    scripted = ~experts[:, 1:] & position.present[:, 1:]
    rivals = traits[:, 1:]
    now = np.take_along_axis(rivals["by_round"], round[:, None, None], axis=2)
    beliefs = [name for name in TRAITS.names or () if name.startswith("trusts_")]
    each = {
        "is scripted": scripted,
        "beliefs": structured_to_unstructured(rivals[beliefs]),
        "shares": 3 * (rivals["share"] * now - 0.8),
        "asking": 3 * (rivals["asking"] * now[..., 0] - 0.8),
        "own lot": 3 * (rivals["own_lot"].mean(2) - 0.6),
        "whim": 4 * rivals["whim"],
        "wild": rivals["wild"] > 0,
        "thoughtful": rivals["likes_lead"],
    }
    table = {
        "rivals": (side_by_side(each, 2) * scripted[..., None]).reshape(len(position), -1),
        "players": position.seats - 4,
        "rounds left": one_hot(position.rounds_left, ROUNDS),
        "the only format": one_hot(position.only_format, len(FORMATS)),
        "cards played": position.played.sum(1) / HAND,
        "most cards played": position.played.max(1) / 2,
        "cards in all hands": position.hand_sizes.sum(1) / (3 * HAND),
        "earlier tiles": position.columns.mean(1) / PAINTING,
    }
    return side_by_side(table, 1)


def gifts(networks: Networks, secrets: Tensor) -> Tensor:
    """(seat): what these rivals add to the profit until the settlement."""
    hidden = networks.relu(networks.layer(f"{NAME}0", secrets))
    hidden = hidden + networks.relu(networks.layer(f"{NAME}1", hidden))
    return PROFIT_UNIT * networks.layer(f"{NAME}_gifts", hidden)
