"""Plays many games at once, one lot at a time. Experts think with the package's own code."""

import numpy as np

from modernart_widget.bots.expert import bidding, cardplay, rivals
from modernart_widget.bots.expert.cardplay import NO_CARD, CardChoices
from modernart_widget.bots.expert.networks import Networks
from modernart_widget.bots.expert.position import DOUBLE, ME, ONCE_AROUND, SEALED, SLOTS, Array, one_hot
from modernart_widget.bots.expert.stakes import weigh_stakes
from modernart_widget.bots.expert.winning import TO_WIN, Temper
from training import auctions, insider, scripted
from training.lessons import Diary
from training.tables import Tables

_PRICES_TRIED = 80
_WHILE_LEARNING = Temper(boldness=0.4, trust=0.5)
_ODD_CARDS, _ODD_CARD_NOISE = 0.06, 12.0  # exploring: how often, and by how many thousands
_CARD_NOISE = 0.4
_ODD_BIDS, _ODD_BID_NOISE = 0.05, 0.25


class SelfPlay:
    """`experts` and `traits` are (table, seat). With a diary, Experts also explore."""

    def __init__(
        self,
        networks: Networks,
        tables: Tables,
        experts: Array,
        traits: Array,
        rng: np.random.Generator,
        diary: Diary | None = None,
    ) -> None:
        self.networks, self.tables, self.experts, self.traits = networks, tables, experts, traits
        self.rng, self.diary, self.state = rng, diary, tables.state
        self.player = experts.cumsum().reshape(experts.shape) - 1  # each Expert's place in the diary
        self.temper = _WHILE_LEARNING if diary else TO_WIN

    def play(self) -> tuple[Array, Array]:
        """For each Expert: the final money, clockwise from itself, and its share of the win."""
        while len(rows := self.tables.going_on()):
            self._note(*self._experts_at(rows))
            self._offer(rows)
            self._seek_second_cards(self._carry_on(rows))
            self._auction(rows[self.state["lot_size"][rows] > 0])
        rows, seats = np.nonzero(self.experts)
        money = self.state["money"][rows[:, None], self.tables.clockwise(rows, seats)]
        best = money == money.max(1, keepdims=True)
        return money, best[:, ME] / best.sum(1)

    def _experts_at(self, rows: Array) -> tuple[Array, Array]:
        which, seats = np.nonzero(self.experts[rows])
        return rows[which], seats

    def _note(self, rows: Array, seats: Array) -> None:
        if self.diary and len(rows):
            position, around = (
                self.tables.position(rows, seats),
                (rows[:, None], self.tables.clockwise(rows, seats)),
            )
            secrets = insider.secrets(
                position, self.experts[around], self.traits[around], self.state["round"][rows]
            )
            self.diary.saw(self.player[rows, seats], position, secrets)

    def _carry_on(self, rows: Array) -> Array:
        """After a card: settle where it ended the round, and return the other rows."""
        over = self.tables.round_is_over(rows)
        if over.any():
            ended = rows[over]
            places = self.tables.settle(ended)
            if self.diary:
                which, seats = np.nonzero(self.experts[ended])
                settled = self.tables.position(ended[which], seats)
                self.diary.round_ended(self.player[ended[which], seats], places[which], settled)
            ended = ended[self.state["rounds_left"][ended] >= 0]
            self._note(*self._experts_at(ended))
            self.tables.deal(ended)
        going_on: Array = rows[~over]
        return going_on

    def _pick(self, choices: CardChoices) -> tuple[Array, Array]:
        merits = cardplay.weigh(self.networks, choices.after, choices.origin, self.temper).lead
        if self.diary:
            odd = self.rng.random(len(merits))[choices.origin] < _ODD_CARDS
            merits += np.where(odd, _ODD_CARD_NOISE, _CARD_NOISE) * self.rng.gumbel(size=len(merits))
        order = np.lexsort((-merits, choices.origin))
        best = order[np.diff(choices.origin, prepend=-1) > 0]
        return choices.artist[best], choices.form[best]

    def _offer(self, rows: Array) -> None:
        seats = self.state["turn"][rows]
        expert, cards = self.experts[rows, seats], np.zeros((len(rows), 2), int)
        cards[~expert] = scripted.offers(self.state, self.traits, rows[~expert])
        if expert.any():
            position = self.tables.position(rows[expert], seats[expert])
            cards[expert] = np.stack(self._pick(cardplay.offers(position)), axis=1)
        self.tables.play(rows, seats, *cards.T)
        on_sale = expert & (cards[:, 1] != DOUBLE) & ~self.tables.round_is_over(rows)
        self._note(rows[on_sale], seats[on_sale])

    def _seek_second_cards(self, rows: Array) -> None:
        rows = rows[self.state["lot_format"][rows] == DOUBLE]
        for step in SLOTS:
            unanswered = self.state["seats"][rows] == step
            self._give_away(rows[unanswered])
            if not len(rows := rows[~unanswered]):
                return
            seats = (self.state["turn"][rows] + step) % self.state["seats"][rows]
            expert, forms = self.experts[rows, seats], np.zeros(len(rows), int)
            forms[~expert] = scripted.second_cards(self.state, self.traits, rows[~expert], seats[~expert])
            if expert.any():
                position = self.tables.position(rows[expert], seats[expert])
                forms[expert] = self._pick(cardplay.second_cards(position))[1]
            added = forms != NO_CARD
            self.tables.play(rows[added], seats[added], self.state["lot_artist"][rows[added]], forms[added])
            noted = expert & ~self.tables.round_is_over(rows)
            self._note(rows[noted], seats[noted])
            self._carry_on(rows[added])
            rows = rows[~added]
        self._give_away(rows)

    def _give_away(self, rows: Array) -> None:
        if len(rows):
            self.tables.sell(rows, self.state["turn"][rows], np.zeros(len(rows)))

    def _auction(self, rows: Array) -> None:
        if not len(rows):
            return
        sales = np.zeros(len(rows), auctions.SALE)
        which, seats = np.nonzero(~self.experts[rows] & (self.state["seats"][rows, None] > SLOTS))
        limits = scripted.limits(self.state, self.traits, rows[which], seats)
        sales["limits"][which, seats], sales["amount"][which, seats] = limits[:, None], limits
        sales["stride"] = np.where(self.experts[rows], -1, self.traits["stride"][rows])
        if self.experts[rows].any():
            self._plan(rows, sales)
        auctions.run(self.state, rows, sales)
        self.tables.remember(rows, sales["floor"], sales["ceiling"])
        self.tables.sell(rows, sales["buyer"], sales["price"])

    def _plan(self, rows: Array, sales: Array) -> None:
        which, seats = np.nonzero(self.experts[rows])
        position, order = self.tables.position(rows[which], seats), self.tables.clockwise(rows[which], seats)
        sellers = one_hot(position.turn, len(SLOTS)).astype(np.float32)
        stakes = weigh_stakes(self.networks, position, sellers, self.temper)
        question = rivals.ask_about(position, self.tables.memory[rows[which, None], order], stakes)
        competition = rivals.size_up(self.networks, question)
        prices = bidding.try_prices(stakes, competition, question.scale, _PRICES_TRIED)
        limits, amount = bidding.make_plan(position, stakes, competition, prices)
        if self.diary:
            odd = self.rng.random(len(which)) < _ODD_BIDS
            factor, money = (
                np.exp(odd * self.rng.normal(0, _ODD_BID_NOISE, len(which))),
                position.money[:, ME],
            )
            limits = np.minimum(limits * factor[:, None], money[:, None])
            amount = np.minimum(amount * factor, money)
        sales["limits"][which[:, None], seats[:, None], order] = limits
        sales["amount"][which, seats] = amount
        if self.diary:
            over_me = sales["limits"][which[:, None], order, seats[:, None]]
            planned, form = sales["amount"][which[:, None], order], position.lot_format[:, None]
            aloud = np.where(form == ONCE_AROUND, np.maximum(planned, over_me), over_me)
            self.diary.rivals_would_pay(question, np.where(form == SEALED, planned, aloud))
