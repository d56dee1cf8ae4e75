"""The networks in PyTorch: their losses, and a step of learning."""

from typing import Any

import numpy as np
import torch
from torch.nn import functional

from modernart_widget.bots.expert.networks import Judgement, Networks
from modernart_widget.bots.expert.outlook import TYPICAL_LUCK
from modernart_widget.bots.expert.position import ME, Array
from modernart_widget.bots.expert.rivals import NARROWEST
from training import insider
from training.lessons import ForecastLessons, JudgeLessons
from training.weights import HEADS

_MONEY_ERROR = 12.0  # thousands: an error of this size weighs as much as a nat of the places
_LUCK_WEIGHT = 1.0
_DECIDED_GAME_WEIGHT = 0.4
_WEIGHT_DECAY = 0.05
_AVERAGING = 0.015  # of the way that the weights in play move towards the learner's, each step
_WORTH_CONVERTING, _CHUNK = 256, 1024  # positions


class TorchNetworks(Networks):
    def layer(self, name: str, inputs: torch.Tensor) -> torch.Tensor:
        return functional.linear(inputs, self.weights[name].T, self.weights.get(f"{name}.bias"))

    def relu(self, values: torch.Tensor) -> torch.Tensor:
        return values.relu_()

    def highest(self, values: torch.Tensor) -> torch.Tensor:
        return values.amax(1)


class QuickNetworks(Networks):
    """For self-play: takes and gives NumPy arrays, and judges with PyTorch."""

    def __init__(self, weights: dict[str, Array]) -> None:
        super().__init__(weights)
        self._inner = TorchNetworks({name: torch.from_numpy(array) for name, array in weights.items()})

    def take(self, weights: dict[str, Array]) -> None:
        for name, array in weights.items():
            self.weights[name][:] = array

    def judge(self, artists: Array, table: Array) -> Judgement:
        if len(table) < _WORTH_CONVERTING:
            return super().judge(artists, table)
        # PyTorch prepares its kernels afresh for each new shape, so keep to a few shapes.
        count = len(table)
        rows = np.arange(-(-count // _WORTH_CONVERTING) * _WORTH_CONVERTING)
        inputs = [
            torch.from_numpy(part.take(rows, axis=0, mode="clip")).split(_CHUNK) for part in (artists, table)
        ]
        with torch.inference_mode():
            verdicts = [self._inner.judge(*chunk) for chunk in zip(*inputs, strict=True)]
            return Judgement(*[torch.cat(parts).numpy()[:count] for parts in zip(*verdicts, strict=True)])


class Learner:
    """Trains a copy of the weights, and keeps the originals at a running average of it, which is steadier."""

    def __init__(self, weights: dict[str, Array]) -> None:
        self._in_play = weights
        tensors = {name: torch.tensor(array, requires_grad=True) for name, array in weights.items()}
        self._networks = TorchNetworks(tensors)
        hidden = {name for name in tensors if name not in HEADS and not name.endswith(".bias")}
        self._muon = torch.optim.Muon(
            [tensor for name, tensor in tensors.items() if name in hidden],
            weight_decay=_WEIGHT_DECAY,
            adjust_lr_fn="match_rms_adamw",
        )
        self._adam = torch.optim.Adam([tensor for name, tensor in tensors.items() if name not in hidden])

    def step(self, judge: JudgeLessons, forecast: ForecastLessons, rate: float) -> dict[str, float]:
        losses = self._judge_losses(_tensors(judge)) | self._forecast_losses(_tensors(forecast))
        torch.autograd.backward(list(losses.values()))
        for optimizer, pace in ((self._muon, 1), (self._adam, 0.25)):
            optimizer.param_groups[0]["lr"] = rate * pace
            optimizer.step()
            optimizer.zero_grad()
        for name, average in self._in_play.items():
            average += _AVERAGING * (self._networks.weights[name].detach().numpy() - average)
        return {name: loss.item() for name, loss in losses.items()}

    def _judge_losses(self, lessons: JudgeLessons) -> dict[str, torch.Tensor]:
        batch: Any = lessons
        verdict = self._networks.judge(batch.artists, batch.table)
        places = -(batch.places * verdict.place_scores.log_softmax(-1)).sum((1, 2))
        ordinary = verdict.to_come - verdict.windfall + insider.gifts(self._networks, batch.secrets)
        errors = {"money": verdict.to_come - batch.to_come, "ordinary": ordinary - batch.ordinary}
        behind = -batch.leads / (TYPICAL_LUCK * verdict.log_luck.exp())
        odds = -behind.masked_fill(batch.present == 0, -torch.inf)[:, ME + 1 :].logsumexp(1)
        luck = _LUCK_WEIGHT * functional.binary_cross_entropy_with_logits(odds, batch.won)
        # A game that still hangs in the balance is the one worth judging well.
        chance = odds.detach().sigmoid()
        weight = _DECIDED_GAME_WEIGHT + 4 * chance * (1 - chance)
        money = {name: (weight * _money_loss(error, batch.present)).mean() for name, error in errors.items()}
        return {"places": places.mean(), **money, "luck": luck}

    def _forecast_losses(self, lessons: ForecastLessons) -> dict[str, torch.Tensor]:
        batch: Any = lessons
        forecast = self._networks.forecast(batch.seats, batch.lot, batch.asked)
        scale, highest = batch.scale[:, None], batch.highest[:, None]
        widths = forecast.log_widths.clamp(max=4).exp() * scale + NARROWEST
        upper, lower = ((highest + half - forecast.centres * scale) / widths for half in (0.5, -0.5))
        # The log of sigmoid(upper) - sigmoid(lower). A limit of 0, or all their money, takes a whole tail.
        below, above = functional.logsigmoid(upper), functional.logsigmoid(-lower)
        between = below + above + torch.log(-torch.expm1(-1 / widths))
        chance = torch.where(
            highest <= 0, below, torch.where(highest >= batch.richest[:, None], above, between)
        )
        limit = -(forecast.mix_scores.log_softmax(-1) + chance).logsumexp(1)
        gap = (forecast.gap - batch.gap.nan_to_num() / batch.scale).abs() * ~batch.gap.isnan()
        holder = -(batch.holder * forecast.seat_scores.log_softmax(-1)).sum(1)
        return {"limit": limit.mean(), "gap": gap.mean(), "holder": holder.mean()}


def _money_loss(error: torch.Tensor, present: torch.Tensor) -> torch.Tensor:
    """Only differences between seats matter."""
    error = (error - (error * present).sum(1, keepdim=True) / present.sum(1, keepdim=True)) * present
    return 2 * functional.huber_loss(error / _MONEY_ERROR, 0 * present, delta=3, reduction="none").sum(1)


def _tensors(lessons: Any) -> Any:
    return type(lessons)(*[torch.from_numpy(part).float() for part in lessons])
