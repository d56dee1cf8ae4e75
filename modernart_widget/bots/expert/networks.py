"""The two networks. Training runs these same functions on PyTorch tensors, hence the loose types."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np

from modernart_widget.bots.expert.position import Array

Tensor = Any

PROFIT_UNIT = 30.0  # thousands
_SUREST = 40.0  # exp() of a score must fit a float32
_NEVER = -1e4  # a score that no softmax or maximum picks


class Judgement(NamedTuple):
    """What the judge says of a position."""

    place_scores: Tensor  # (artist, place): a softmax makes them chances
    to_come: Tensor  # (seat): profit beyond the money and paintings that it has, up to a constant
    windfall: Tensor  # (seat): the part of it that is owed to who the rivals are
    log_luck: Tensor  # (seat): how far luck may yet move my lead over that seat


class Forecast(NamedTuple):
    """What the forecaster says of the highest limit among some rivals, in units of the lot's scale."""

    mix_scores: Tensor  # (bump): the limit's distribution is a mixture of logistic bumps
    centres: Tensor  # (bump)
    log_widths: Tensor  # (bump)
    gap: Tensor  # down to the second highest limit
    seat_scores: Tensor  # (seat): who holds it


class Networks:
    """Weights by layer. Training overrides the three operations that PyTorch spells differently."""

    def __init__(self, weights: Mapping[str, Tensor]) -> None:
        self.weights = weights

    def layer(self, name: str, inputs: Tensor) -> Tensor:
        outputs = inputs.reshape(-1, inputs.shape[-1]) @ self.weights[name]
        if (bias := self.weights.get(f"{name}.bias")) is not None:
            outputs += bias
        return outputs.reshape(*inputs.shape[:-1], -1)

    def relu(self, values: Tensor) -> Tensor:
        return np.maximum(values, 0, out=values)

    def highest(self, values: Tensor) -> Tensor:
        return values.max(1)

    def judge(self, artists: Tensor, table: Tensor) -> Judgement:
        """The same weights read all five artists, who hear of each other through the table's units."""
        layer, relu = self.layer, self.relu
        table = relu(layer("table0", table))
        artists = relu(layer("artist0", artists) + layer("tell0", table)[:, None])
        for depth in (1, 2):
            table = table + relu(layer(f"table{depth}", table) + layer(f"hear{depth}", artists.sum(1)))
            artists = artists + relu(layer(f"artist{depth}", artists) + layer(f"tell{depth}", table)[:, None])
        together = artists.sum(1)
        table = table + relu(layer("table3", table) + layer("hear3", together))
        to_come, windfall = (
            PROFIT_UNIT * (layer(name, table) + layer(f"{name}_by_artist", together))
            for name in ("to_come", "windfall")
        )
        return Judgement(layer("places", artists), to_come, windfall, layer("luck", table))

    def forecast(self, seats: Tensor, lot: Tensor, asked: Tensor) -> Forecast:
        """The same weights read every seat. `asked` is 1 for those who count, else 0."""
        layer, relu = self.layer, self.relu
        left_out = (1 - asked) * _NEVER
        lot = relu(layer("lot0", lot))
        seats = relu(layer("seat0", seats) + layer("lot_to_seat", lot)[:, None])
        seats = seats + relu(layer("seat1", seats))
        keenest, together = self.highest(seats + left_out[..., None]), (seats * asked[..., None]).sum(1)
        lot = relu(layer("lot1", lot) + layer("keenest", keenest) + layer("together", together))
        lot = lot + relu(layer("lot2", lot))
        return Forecast(
            layer("mix", lot),
            layer("centres", lot),
            layer("widths", lot),
            layer("gap", lot)[:, 0],
            layer("who", seats)[..., 0] + left_out,
        )


@cache
def trained() -> Networks:
    """The networks that ship with the package."""
    with (files(__package__) / "weights.npz").open("rb") as file, np.load(file) as stored:
        return Networks({name: stored[name].astype(np.float32) for name in stored.files})


def softmax(scores: Array) -> Array:
    odds = np.exp(scores.clip(-_SUREST, _SUREST))
    chances: Array = odds / np.einsum("...k->...", odds)[..., None]
    return chances
