"""What Experts saw in their games, and what the networks should have said."""

from typing import NamedTuple

import numpy as np

from modernart_widget.bots.expert.features import describe
from modernart_widget.bots.expert.networks import Networks
from modernart_widget.bots.expert.outlook import Outlook, foresee, holdings
from modernart_widget.bots.expert.position import COLUMNS, UNRANKED, Array, Position, one_hot
from modernart_widget.bots.expert.rivals import Question

# A target is this much what happened later, and the rest what the judge itself said one step on: TD(λ).
_HINDSIGHT_ON_MONEY, _HINDSIGHT_ON_PLACES, _HINDSIGHT_ON_WINNING = 0.7, 0.75, 0.95


class JudgeLessons(NamedTuple):
    """A row for each position that an Expert was in."""

    artists: Array
    table: Array
    present: Array
    places: Array  # (artist, place): the chances to learn
    to_come: Array  # (seat): the profit to learn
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
    features: tuple[Array, Array]
    present: Array
    holdings: Array
    outlook: Outlook


class _Ranked(NamedTuple):
    players: Array
    places: Array


class Diary:
    """The course of some games, for each Expert in them. `players` are places in a list of these."""

    def __init__(self, networks: Networks) -> None:
        self._networks = networks
        self._entries: list[_Seen | _Ranked] = []
        self._auctions: list[ForecastLessons] = []

    def saw(self, players: Array, position: Position) -> None:
        if len(players):
            features = describe(position)
            outlook = foresee(self._networks, position, features)
            self._entries.append(
                _Seen(players, features, position.present, holdings(position, outlook.pays), outlook)
            )

    def round_ended(self, players: Array, places: Array) -> None:
        self._entries.append(_Ranked(players, places))

    def rivals_would_pay(self, question: Question, limits: Array) -> None:
        """`limits` is (seat): what each would really have paid, which no player at a table learns."""
        limits = np.where(question.asked > 0, limits, np.nan).astype(np.float32)
        ordered = -np.sort(-limits, axis=1)
        holder = (limits == ordered[:, :1]).astype(np.float32)
        holder /= np.maximum(holder.sum(1, keepdims=True), 1)
        lessons = ForecastLessons(*question, ordered[:, 0], ordered[:, 0] - ordered[:, 1], holder)
        self._auctions.append(ForecastLessons(*[part[question.richest > 0] for part in lessons]))

    def forecast_lessons(self) -> ForecastLessons:
        return ForecastLessons(*map(np.concatenate, zip(*self._auctions, strict=True)))

    def judge_lessons(self, final_money: Array, won: Array) -> JudgeLessons:
        """Work back from each player's result."""
        fortunes, won = final_money.astype(np.float32), won.astype(np.float32)
        places = np.zeros((len(won), len(COLUMNS), UNRANKED + 1), np.float32)
        lessons = []
        for entry in reversed(self._entries):
            who = entry.players
            if isinstance(entry, _Ranked):
                places[who] = one_hot(entry.places, UNRANKED + 1)
                continue
            said, to_come = entry.outlook, fortunes[who] - entry.holdings
            leads = said.fortunes[:, :1] - said.fortunes
            lessons.append(
                JudgeLessons(*entry.features, entry.present, places[who], to_come, leads, won[who])
            )
            chance = 1 / (1 + np.exp(-said.win_odds(said.luck)[0].clip(-30, 30)))
            fortunes[who] += (1 - _HINDSIGHT_ON_MONEY) * (said.fortunes - fortunes[who])
            places[who] += (1 - _HINDSIGHT_ON_PLACES) * (said.chances - places[who])
            won[who] += (1 - _HINDSIGHT_ON_WINNING) * (chance - won[who])
        return JudgeLessons(*[np.concatenate(part, dtype=np.float32) for part in zip(*lessons, strict=True)])
