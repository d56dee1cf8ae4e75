"""Thousands of games in one array. The rules are the engine's, but for the mystery hand and split doubles."""

import numpy as np

from modernart_widget.bots.expert import memory
from modernart_widget.bots.expert.position import (
    COLUMNS,
    DOUBLE,
    FORMATS,
    SLOTS,
    TILE_BY_PLACE,
    Array,
    Position,
    next_seat,
    places,
)
from modernart_widget.bots.expert.yardsticks import lot_yardsticks
from modernart_widget.engine.cards import CARDS, Auction
from modernart_widget.engine.rules import CARDS_TO_END_ROUND, ROUNDS, Rules, deal_sizes

_SEATS, _ARTISTS = len(SLOTS), len(COLUMNS)
CARD_ARTISTS = np.array([card._column for card in CARDS])
CARD_FORMATS = np.array([FORMATS.index(card.auction) for card in CARDS])

TABLE = np.dtype(
    [
        ("seats", "i8"),
        ("classic", "i8"),
        ("only_format", "i8"),
        ("round", "i8"),  # from 0
        ("rounds_left", "i8"),
        ("dealing", "f4"),
        ("deals", "f4", ROUNDS - 1),
        ("dealt", "i8"),
        ("played", "f4", _ARTISTS),
        ("columns", "f4", _ARTISTS),
        ("hands", "f4", (_SEATS, _ARTISTS, len(FORMATS))),
        ("unplayed", "f4", (_ARTISTS, len(FORMATS))),
        ("galleries", "f4", (_ARTISTS, _SEATS)),
        ("hand_sizes", "f4", _SEATS),
        ("money", "f4", _SEATS),
        ("turn", "i8"),
        ("lot_artist", "i8"),
        ("lot_format", "i8"),
        ("lot_size", "f4"),
    ],
    align=True,
)


class Tables:
    """Games in step. Methods take the rows to act on."""

    def __init__(self, seats: Array, rules: list[Rules], decks: Array) -> None:
        """`decks` has each game's cards, top first, as places in CARDS."""
        self.state = state = np.zeros(len(seats), TABLE)
        self.memory = memory.blank(len(seats))
        self.habits = memory.habits(self.memory)
        self.deck_artists, self.deck_formats = CARD_ARTISTS[decks], CARD_FORMATS[decks]
        state["seats"] = seats
        for row, chosen in enumerate(rules):
            first, *later = deal_sizes(chosen, int(seats[row]))[: chosen.rounds]
            table = state[row]
            table["classic"], table["rounds_left"] = chosen.edition == "classic", chosen.rounds - 1
            table["dealing"], table["deals"][: len(later)] = first, later
            table["money"][: seats[row]] = chosen.money // 1000
            table["only_format"] = FORMATS.index(chosen.auction or Auction.DOUBLE)
            if chosen.auction:
                self.deck_formats[row, self.deck_formats[row] != DOUBLE] = FORMATS.index(chosen.auction)
        rows = np.arange(len(seats))
        np.add.at(state["unplayed"], (rows[:, None], self.deck_artists, self.deck_formats), 1)
        self.deal(rows)

    def going_on(self) -> Array:
        return np.flatnonzero(self.state["rounds_left"] >= 0)

    def deal(self, rows: Array) -> None:
        state = self.state
        each, start = state["dealing"][rows].astype(int), state["dealt"][rows]
        which, place = np.nonzero(np.arange(len(CARDS)) < (each * state["seats"][rows])[:, None])
        table, seat, card = rows[which], place // each[which], start[which] + place
        np.add.at(
            state["hands"], (table, seat, self.deck_artists[table, card], self.deck_formats[table, card]), 1
        )
        np.add.at(state["hand_sizes"], (table, seat), 1)
        state["dealt"][rows] += each * state["seats"][rows]
        state["dealing"][rows] = 0

    def play(self, rows: Array, seat: Array, artist: Array, form: Array) -> None:
        state = self.state
        state["hands"][rows, seat, artist, form] -= 1
        state["unplayed"][rows, artist, form] -= 1
        state["hand_sizes"][rows, seat] -= 1
        state["played"][rows, artist] += 1
        state["turn"][rows], state["lot_artist"][rows], state["lot_format"][rows] = seat, artist, form
        state["lot_size"][rows] += 1

    def round_is_over(self, rows: Array) -> Array:
        fifth = self.state["played"][rows].max(1) == CARDS_TO_END_ROUND
        over: Array = fifth | (self.state["hand_sizes"][rows].sum(1) == 0)
        return over

    def sell(self, rows: Array, buyer: Array, price: Array) -> None:
        state = self.state
        seller = state["turn"][rows]
        state["galleries"][rows, state["lot_artist"][rows], buyer] += state["lot_size"][rows]
        state["money"][rows, buyer] -= price
        state["money"][rows, seller] += price * (buyer != seller)
        state["lot_size"][rows] = 0
        state["turn"][rows] = next_seat(seller, state["seats"][rows], state["hand_sizes"][rows])

    def remember(self, rows: Array, floor: Array, ceiling: Array) -> None:
        """Note what the bidding showed, before the lot is sold."""
        table = self.state[rows]
        worth = lot_yardsticks(table["played"], table["columns"], table["lot_artist"], table["lot_size"])
        evidence = memory.Evidence(worth, memory.roles_in(table["lot_format"], table["turn"]), floor, ceiling)
        self.memory[rows] = remembered = memory.remember(self.memory[rows], evidence)
        self.habits[rows] = memory.habits(remembered)

    def settle(self, rows: Array) -> Array:
        """Pay for the paintings, stop short of the next deal, and return the artists' places."""
        table = self.state[rows]
        ranking = places(table["played"])
        tiles = TILE_BY_PLACE[ranking]
        table["columns"] += tiles
        table["money"] += (table["galleries"] * (table["columns"] * (tiles > 0))[:, :, None]).sum(1)
        table["galleries"] = table["played"] = table["lot_size"] = 0
        table["dealing"] = table["deals"][:, 0]
        table["deals"] = np.pad(table["deals"][:, 1:], ((0, 0), (0, 1)))
        cards = table["hand_sizes"] + table["dealing"][:, None]
        table["turn"] = next_seat(table["turn"], table["seats"], cards)
        table["rounds_left"] = np.where(cards.any(1), table["rounds_left"] - 1, -1)
        table["round"] += 1
        self.state[rows] = table
        return ranking

    def clockwise(self, rows: Array, seat: Array) -> Array:
        """(slot): the seats from this one round. Slots beyond the table's size stay as they are."""
        seats = self.state["seats"][rows, None]
        return np.where(seats > SLOTS, (seat[:, None] + SLOTS) % seats, SLOTS)

    def position(self, rows: Array, seat: Array) -> Position:
        """What one seat of each of these tables knows."""
        state, order, column = self.state, self.clockwise(rows, seat), rows[:, None]
        hand = state["hands"][rows, seat]
        unseen = state["unplayed"][rows] - hand
        shared = ("seats", "classic", "only_format", "rounds_left", "dealing", "deals", "played", "columns")
        return Position(
            **{name: state[name][rows] for name in (*shared, "lot_artist", "lot_format", "lot_size")},
            hand=hand,
            unseen=np.einsum("paf->pa", unseen),
            unseen_doubles=unseen[..., DOUBLE],
            galleries=np.ascontiguousarray(state["galleries"][column, :, order].transpose(0, 2, 1)),
            hand_sizes=state["hand_sizes"][column, order],
            money=state["money"][column, order],
            habits=self.habits[column, order],
            turn=(state["turn"][rows] - seat) % state["seats"][rows],
        )


def draw_tables(rng: np.random.Generator, count: int) -> Tables:
    """Three to five players under both editions, often with an option."""
    seats = rng.choice([3, 4, 5], count, p=[0.17, 0.67, 0.16])
    editions = rng.choice(["classic", "blitz"], count, p=[0.74, 0.26])
    rounds = rng.choice([1, 2, 3, 4], count, p=[0.36, 0.015, 0.005, 0.62])
    money = rng.choice([10, 30, 60, 100, 300, 1000], count, p=[0.025, 0.015, 0.02, 0.91, 0.015, 0.015])
    forced = rng.choice(len(FORMATS), count, p=[0.02, 0.02, 0.02, 0.07, 0.87])
    rules = [
        Rules(
            str(edition), rounds=length, money=1000 * cash, auction=None if form == DOUBLE else FORMATS[form]
        )
        for edition, length, cash, form in zip(editions, rounds, money, forced, strict=True)
    ]
    return Tables(seats, rules, rng.random((count, len(CARDS))).argsort(1))
