"""From a `View` to the arrays that Expert thinks in."""

from dataclasses import dataclass

import numpy as np

from modernart_widget.bots.expert import memory
from modernart_widget.bots.expert.position import COLUMNS, DOUBLE, FORMATS, SLOTS, Array, Position, next_seat
from modernart_widget.bots.expert.yardsticks import lot_yardsticks
from modernart_widget.engine.cards import CARDS, Auction, Card
from modernart_widget.engine.events import Event, FistsOpened, Moved, Paid, Revealed, Settled, Sold
from modernart_widget.engine.moves import Bid, Buy, CardMove, Move, SetPrice
from modernart_widget.engine.rules import ROUNDS, STEP, Rules, deal_sizes
from modernart_widget.engine.view import View

_PRINTED = np.bincount([card._column for card in CARDS]).astype(np.float32)
_DOUBLES_PRINTED = np.bincount([c._column for c in CARDS if c.auction is Auction.DOUBLE]).astype(np.float32)


def form_of(card: Card, rules: Rules) -> int:
    """The format that will sell this card."""
    return FORMATS.index(card.auction if card.auction is Auction.DOUBLE else rules.auction or card.auction)


@dataclass(frozen=True, slots=True)
class Notes:
    """What follows from the public events alone. Seats are the game's own, and amounts are thousands."""

    table: tuple[Rules, int]  # and the number of seats
    events: tuple[Event, ...]  # those read so far
    remembered: Array
    habits: Array
    money: Array  # (seat)
    played: Array  # (artist)
    columns: Array  # (artist)
    unplayed: Array  # (artist)
    unplayed_doubles: Array  # (artist)

    @classmethod
    def blank(cls, rules: Rules, seats: int) -> "Notes":
        nothing, remembered = np.zeros(len(COLUMNS), np.float32), memory.blank(1)
        money = (seats > SLOTS) * np.float32(rules.money / STEP)
        habits = memory.habits(remembered)
        return cls(
            (rules, seats), (), remembered, habits, money, nothing, nothing, _PRINTED, _DOUBLES_PRINTED
        )

    def continued_by(self, view: View, events: tuple[Event, ...]) -> bool:
        return self.table == (view.rules, len(view.players)) and events[: len(self.events)] == self.events

    def reading(self, events: tuple[Event, ...]) -> "Notes":
        """These notes, carried on to the end of `events`. The last lot read must not be under the hammer."""
        money, played, columns = self.money.copy(), self.played.copy(), self.columns.copy()
        unplayed, doubles = self.unplayed.copy(), self.unplayed_doubles.copy()
        remembered = self.remembered
        bidding: list[Event] = []
        for event in events[len(self.events) :]:
            if card := _card_shown(event):
                played[card._column] += 1
                unplayed[card._column] -= 1
                doubles[card._column] -= card.auction is Auction.DOUBLE
                bidding = []
            elif isinstance(event, Sold):
                if event.auction is not Auction.DOUBLE:
                    remembered = memory.remember(
                        remembered, _evidence(event, bidding, played, columns, money)
                    )
            elif isinstance(event, Paid):
                for seat, change in ((event.payer, -event.amount), (event.payee, event.amount)):
                    if seat is not None:
                        money[seat] += change / STEP
            elif isinstance(event, Settled):
                played[:] = 0
                columns += [tile / STEP for tile in event.tiles.values()]
            else:
                bidding.append(event)
        habits = self.habits if remembered is self.remembered else memory.habits(remembered)
        return Notes(self.table, events, remembered, habits, money, played, columns, unplayed, doubles)


def _card_shown(event: Event) -> Card | None:
    if isinstance(event, Moved):
        return event.move.card if isinstance(event.move, CardMove) else None
    return event.card if isinstance(event, Revealed) else None


class _Ranges:
    """Where each seat's limit must lie, given its moves in one auction."""

    def __init__(self, auction: Auction) -> None:
        self.auction, self.standing = auction, 0
        self.floor, self.ceiling = [0.0] * len(SLOTS), [memory.NO_CEILING] * len(SLOTS)

    def exactly(self, seat: int, amount: int) -> None:
        self.floor[seat] = self.ceiling[seat] = amount // STEP

    def note(self, seat: int, move: Move) -> None:
        if isinstance(move, SetPrice):
            self.exactly(seat, move.amount)
            self.standing = move.amount // STEP - 1
        elif isinstance(move, Buy):
            self.floor[seat] = self.standing + 1
        elif isinstance(move, Bid):
            self.exactly(seat, move.amount)
            if self.auction is Auction.OPEN or move.amount // STEP == self.standing + 1:
                self.ceiling[seat] = memory.NO_CEILING  # they might have gone further
            self.standing = move.amount // STEP
        else:
            self.ceiling[seat] = min(self.ceiling[seat], max(self.standing, 0))


def _evidence(
    sale: Sold, bidding: list[Event], played: Array, columns: Array, money: Array
) -> memory.Evidence:
    ranges = _Ranges(sale.auction)
    for event in bidding:
        if isinstance(event, Moved):
            ranges.note(event.seat, event.move)
        elif isinstance(event, FistsOpened):
            for seat, amount in enumerate(event.bids):
                ranges.exactly(seat, amount)
    floor, ceiling = np.array([[ranges.floor], [ranges.ceiling]], np.float32)
    ceiling[ceiling >= money] = memory.NO_CEILING  # it was the purse that stopped them
    worth = lot_yardsticks(
        played[None], columns[None], np.array([sale.lot[0]._column]), np.array([len(sale.lot)])
    )
    roles = memory.roles_in(np.array([FORMATS.index(sale.auction)]), np.array([sale.auctioneer]))
    return memory.Evidence(worth, roles, floor, ceiling)


def notes_for(view: View, earlier: Notes | None = None) -> Notes:
    """The notes up to this view's lot. `earlier` saves work if the game has only gone forward since."""
    events = view._board.history if view.lot else view.events
    if earlier is None or not earlier.continued_by(view, events):
        earlier = Notes.blank(view.rules, len(view.players))
    return earlier.reading(events)


def clockwise(view: View) -> Array:
    """(slot): the game's number for each seat of a `Position`."""
    seats = len(view.players)
    return np.where(seats > SLOTS, (SLOTS + (view.seat or 0)) % seats, SLOTS)


def position_of(view: View, notes: Notes) -> Position:
    """One row: the game as this seat sees it."""
    rules, seats, me, order = view.rules, len(view.players), view.seat or 0, clockwise(view)
    hand, galleries = np.zeros((len(COLUMNS), len(FORMATS)), np.float32), np.zeros((len(COLUMNS), len(SLOTS)))
    for card in view.hand:
        hand[card._column, form_of(card, rules)] += 1
    for seat, gallery in enumerate(view.galleries):
        for card in gallery:
            galleries[card._column, (seat - me) % seats] += 1
    deals = (*deal_sizes(rules, seats)[view.round : rules.rounds], *(0,) * ROUNDS)[: ROUNDS - 1]
    lot = view._phase.lot
    on_turn = lot.auctioneer if lot else view._phase.to_act[0]
    amounts = {
        "dealing": 0,
        "deals": deals,
        "played": notes.played,
        "columns": notes.columns,
        "hand": hand,
        "unseen": notes.unplayed - hand.sum(1),
        "unseen_doubles": notes.unplayed_doubles - hand[:, DOUBLE],
        "galleries": galleries,
        "hand_sizes": np.array((*view.hand_sizes, 0, 0))[order],
        "money": notes.money[order],
        "habits": notes.habits[0, order],
        "lot_size": len(view.lot),
    }
    indices = {
        "seats": seats,
        "classic": rules.edition == "classic",
        "only_format": FORMATS.index(rules.auction or Auction.DOUBLE),
        "rounds_left": rules.rounds - view.round,
        "turn": (on_turn - me) % seats,
        "lot_artist": lot.cards[0]._column if lot else 0,
        "lot_format": FORMATS.index(lot.auction) if lot else 0,
    }
    position = Position(
        **{name: np.array([value], np.float32) for name, value in amounts.items()},
        **{name: np.array([value], np.intp) for name, value in indices.items()},
    )
    if view._phase.decision == "reveal":  # the seat that is asked has just had its turn
        position.turn = next_seat(position.turn, position.seats, position.hand_sizes)
    return position


def sellers_of(view: View) -> Array:
    """One row, (seat): each seat's share of the lot's price."""
    lot, me, seats = view._phase.lot, view.seat or 0, len(view.players)
    shares = np.zeros((1, len(SLOTS)), np.float32)
    if lot:
        for seat in (lot.auctioneer, lot.opener if view.rules.split_double else lot.auctioneer):
            shares[0, (seat - me) % seats] += 0.5
    return shares
