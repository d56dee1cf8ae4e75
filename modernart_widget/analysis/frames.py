"""A game as tidy DataFrames. Columns and dtypes are the same before the first move as after the last."""

from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd

from modernart_widget.analysis.export import GameFrame
from modernart_widget.analysis.lots import sold_lots
from modernart_widget.engine.cards import Artist, Auction
from modernart_widget.engine.events import FistsOpened, Moved, Paid, RoundStarted, Settled, Sold
from modernart_widget.engine.moves import VERBS, AmountMove, Buy, CardMove
from modernart_widget.engine.view import View

# Of every column that holds neither a player's name nor plain integers. Int64 has room for a missing value.
_DTYPES = {
    "artist": pd.CategoricalDtype([artist.value for artist in Artist]),
    "auction": pd.CategoricalDtype([auction.value for auction in Auction]),
    "action": pd.CategoricalDtype(["bid", "pass", "price", "buy"]),
    "reason": pd.CategoricalDtype(["start", "selling", "buying", "collecting"]),
    "payout": "Int64",
    "profit": "Int64",
    "won": "bool",
}
_PLAYER_COLUMNS = ("auctioneer", "buyer", "player", "other")

_Call = tuple[int, str, int | None]  # seat, action, amount


def _frame(view: View, rows: Sequence[Sequence[Any]], columns: str, **own_dtypes: str) -> pd.DataFrame:
    dtypes: dict[str, Any] = dict.fromkeys(_PLAYER_COLUMNS, pd.CategoricalDtype(list(view.players)))
    dtypes |= _DTYPES | own_dtypes
    series = {
        name: pd.Series([row[place] for row in rows], dtype=dtypes.get(name, "int64"))
        for place, name in enumerate(columns.split())
    }
    return GameFrame(series)


def sales(view: View) -> pd.DataFrame:
    """A row for each lot sold. `payout` and `profit` are missing until its round is settled."""
    rows = [
        (
            *(number, lot.round, lot.cards[0].artist.value, len(lot.cards), lot.auction.value),
            *(view.players[lot.auctioneer], view.players[lot.buyer], lot.price, lot.value, lot.payout),
            None if lot.payout is None else lot.payout - lot.price,
        )
        for number, lot in enumerate(sold_lots(view.events), 1)
    ]
    return _frame(view, rows, "lot round artist cards auction auctioneer buyer price value payout profit")


def _calls_by_lot(view: View) -> Iterator[list[_Call]]:
    """The bids and passes for each lot sold, and last for the one on the easel."""
    calls: list[_Call] = []
    selling = False  # a pass may also decline a second card or a mystery card
    for event in view.events:
        if isinstance(event, Moved):
            move = event.move
            if isinstance(move, CardMove):
                selling = move.card.auction is not Auction.DOUBLE
            elif isinstance(move, Buy):
                calls.append((event.seat, "buy", calls[0][2]))
            elif selling:
                amount = move.amount if isinstance(move, AmountMove) else None
                calls.append((event.seat, VERBS[type(move)], amount))
        elif isinstance(event, FistsOpened):
            calls += [(seat, "bid" if bid else "pass", bid or None) for seat, bid in enumerate(event.bids)]
        elif isinstance(event, Sold):
            yield calls
            calls, selling = [], False
    yield calls


def bids(view: View) -> pd.DataFrame:
    """A row for each bid and pass, sealed ones once they are opened.

    A fixed price has a row for naming it and a row for each answer. `won` marks the row that took the lot.
    """
    lots: list[tuple[int, Artist, Auction, int, int, int | None]] = [
        (lot.round, lot.cards[0].artist, lot.auction, lot.auctioneer, lot.value, lot.buyer)
        for lot in sold_lots(view.events)
    ]
    if lot := view._phase.lot:
        lots.append((view.round, lot.cards[0].artist, lot.auction, lot.auctioneer, view.lot_value, None))
    rows = []
    for number, (facts, calls) in enumerate(zip(lots, _calls_by_lot(view), strict=False), 1):
        round, artist, auction, auctioneer, value, buyer = facts
        sale = (number, round, artist.value, auction.value, view.players[auctioneer])
        by_buyer = [place for place, call in enumerate(calls) if call[0] == buyer and call[1] != "pass"]
        for place, (seat, action, amount) in enumerate(calls):
            rows.append((*sale, view.players[seat], action, amount, value, place in by_buyer[-1:]))
    return _frame(
        view, rows, "lot round artist auction auctioneer player action amount value won", amount="Int64"
    )


def _entries(view: View) -> Iterator[tuple[int | None, int, int, str, int | None, int]]:
    """(lot, round, seat, reason, the other seat, amount) for each side of a payment that is not the bank."""
    for seat in range(len(view.players)):
        yield None, 1, seat, "start", None, view.rules.money
    lot, round = 0, 1
    for event in view.events:
        if isinstance(event, RoundStarted | Settled):
            round = event.round
        elif isinstance(event, Sold):
            lot += 1
        elif isinstance(event, Paid):
            if event.payer is not None:
                yield lot, round, event.payer, "buying", event.payee, -event.amount
            if event.payee is not None and event.payer is not None:
                yield lot, round, event.payee, "selling", event.payer, event.amount
            elif event.payee is not None:
                yield None, round, event.payee, "collecting", None, event.amount


def ledger(view: View) -> pd.DataFrame:
    """A row for each change to a player's money, so that `amount` adds up, by player, to the balances.

    A payment between two players has a row for each. `other` is missing where it is the bank.
    """
    balances = [0] * len(view.players)
    rows = []
    for lot, round, seat, reason, other, amount in _entries(view):
        balances[seat] += amount
        other_name = None if other is None else view.players[other]
        rows.append((lot, round, view.players[seat], reason, other_name, amount, balances[seat]))
    return _frame(view, rows, "lot round player reason other amount balance", lot="Int64")
