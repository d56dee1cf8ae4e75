"""What Experts saw in their games, and what the networks should have said."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from modernart_widget.bots.expert.features import describe
from modernart_widget.bots.expert.networks import Networks
from modernart_widget.bots.expert.outlook import Outlook, foresee, holdings
from modernart_widget.bots.expert.position import COLUMNS, UNRANKED, Array, Position, one_hot
from modernart_widget.bots.expert.rivals import Question
from training import insider

# A target is this much what happened later, and the rest what the judge itself said one step on: TD(λ).
_HINDSIGHT_ON_MONEY, _HINDSIGHT_ON_PLACES, _HINDSIGHT_ON_WINNING = 0.65, 0.7, 0.95
_SUREST = 30.0  # exp() of more may overflow


class JudgeLessons(NamedTuple):
    """A row for each position that an Expert was in."""

    artists: Array
    table: Array
    secrets: Array
    present: Array
    places: Array  # (artist, place): the chances to learn
    to_come: Array  # (seat): the profit to learn
    ordinary: Array  # (seat): the same, if the later rounds were played at an ordinary table
    leads: Array  # (seat): over each, as the judge saw it
    won: Array  # the chance to learn


class ForecastLessons(NamedTuple):
    """A row for each auction in which an Expert had rivals to fear."""

    seats: Array
    lot: Array
    asked: Array
    scale: Array
    richest: Array
    highest: Array
    gap: Array  # NaN with one rival
    holder: Array


class _Seen(NamedTuple):
    players: Array
    features: tuple[Array, Array, Array]
    present: Array
    holdings: Array
    outlook: Outlook
    ordinary: Array


class _Ranked(NamedTuple):
    players: Array
    places: Array
    ordinary: Array  # (seat): the fortunes, if the game went on at an ordinary table


class Diary:
    """The course of some games, for each Expert in them. `players` are places in a list of these."""

    def __init__(self, networks: Networks) -> None:
        self._networks = networks
        self._entries: list[_Seen | _Ranked] = []
        self._auctions: list[ForecastLessons] = []

    def saw(self, players: Array, position: Position, secrets: Array) -> None:
        features = describe(position)
        outlook = foresee(self._networks, position, features)
        ordinary = outlook.fortunes - outlook.windfall + insider.gifts(self._networks, secrets)
        held = holdings(position, outlook.pays)
        self._entries.append(_Seen(players, (*features, secrets), position.present, held, outlook, ordinary))

    def round_ended(self, players: Array, places: Array, settled: Position) -> None:
        outlook = foresee(self._networks, insider.at_an_ordinary_table(settled))
        self._entries.append(_Ranked(players, places, outlook.fortunes))

    def rivals_would_pay(self, question: Question, limits: Array) -> None:
        """`limits` is (seat): what each would really have paid, which no player at a table learns."""
        limits = np.where(question.asked > 0, limits, np.nan).astype(np.float32)
        ordered = -np.sort(-limits, axis=1)
        holder = (limits == ordered[:, :1]).astype(np.float32)
        holder /= np.maximum(holder.sum(1, keepdims=True), 1)
        lessons = ForecastLessons(*question, ordered[:, 0], ordered[:, 0] - ordered[:, 1], holder)
        self._auctions.append(ForecastLessons(*[part[question.richest > 0] for part in lessons]))

    def forecast_lessons(self) -> ForecastLessons:
        return ForecastLessons(*_joined(self._auctions))

    def judge_lessons(self, final_money: Array, won: Array) -> JudgeLessons:
        """Work back from each player's result."""
        fortunes, won = final_money.astype(np.float32), won.astype(np.float32)
        places = np.zeros((len(won), len(COLUMNS), UNRANKED + 1), np.float32)
        ordinary, lessons = np.zeros_like(fortunes), []
        for entry in reversed(self._entries):
            who = entry.players
            if isinstance(entry, _Ranked):
                places[who], ordinary[who] = one_hot(entry.places, UNRANKED + 1), entry.ordinary
                continue
            said = entry.outlook
            profits = fortunes[who] - entry.holdings, ordinary[who] - entry.holdings
            leads = said.fortunes[:, :1] - said.fortunes
            lessons.append(
                JudgeLessons(*entry.features, entry.present, places[who], *profits, leads, won[who])
            )
            chance = 1 / (1 + (np.exp((-leads / said.luck).clip(max=_SUREST)) * said.rivals).sum(1))
            fortunes[who] += (1 - _HINDSIGHT_ON_MONEY) * (said.fortunes - fortunes[who])
            ordinary[who] += (1 - _HINDSIGHT_ON_MONEY) * (entry.ordinary - ordinary[who])
            places[who] += (1 - _HINDSIGHT_ON_PLACES) * (said.chances - places[who])
            won[who] += (1 - _HINDSIGHT_ON_WINNING) * (chance - won[who])
        return JudgeLessons(*_joined(lessons))


def _joined(lessons: Sequence[tuple[Array, ...]]) -> list[Array]:
    return [np.concatenate(part, dtype=np.float32) for part in zip(*lessons, strict=True)]
