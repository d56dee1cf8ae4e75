"""A match across its tables: how far each is, the prices, and the standings. All of it is public."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from statistics import fmean

from modernart_widget.analysis.lots import SoldLot
from modernart_widget.engine.cards import Auction
from modernart_widget.engine.rules import CARDS_TO_END_ROUND, SELLING_AUCTIONS
from modernart_widget.room.hosting.table import RoomTable
from modernart_widget.wire.room_snapshots import Placing, Prices, Progress

_LATEST_PRICES = 150


class Overview:
    """Each part is worked out once, for all who look at it."""

    def __init__(self, tables: Sequence[RoomTable], same_deal: bool) -> None:
        self._tables, self._same_deal = tables, same_deal

    @cached_property
    def progress(self) -> list[Progress]:
        return [_progress(table) for table in self._tables]

    @cached_property
    def joinable(self) -> list[Progress]:
        """The tables that are still playing come first, and of those the ones with a bot's seat."""
        return sorted(self.progress, key=lambda table: (table.over, not table.free))

    @cached_property
    def prices(self) -> list[Prices]:
        lots = sorted((lot for table in self._tables for lot in table.lots), key=lambda lot: lot.move_count)
        return [_prices(kind, [lot for lot in lots if lot.auction is kind]) for kind in SELLING_AUCTIONS]

    @cached_property
    def standings(self) -> list[Placing]:
        """Best first. Money is secret until a game is over, so only those tables count."""
        by_cards = self._same_deal and len(self._tables) > 1
        groups: dict[int, list[tuple[RoomTable, int]]] = defaultdict(list)
        for table in self._tables:
            for seat in range(len(table.game.players) if table.game.over else 0):
                groups[seat if by_cards else table.number].append((table, seat))
        placings = [placing for peers in groups.values() for placing in _placings(peers)]
        return sorted(placings, key=lambda placing: (-placing.lead, -placing.money))


def _progress(table: RoomTable) -> Progress:
    game = table.game
    return Progress(
        number=table.number,
        names=list(game.players),
        free=[seat for seat, key in enumerate(table.seating.keys) if key],
        away=[seat for seat, member in table.members.items() if member.is_away],
        round=table.settled or game.round,
        played=CARDS_TO_END_ROUND if table.settled else max(game.played.values()),
        sold=len(table.lots),
        over=game.over,
    )


def _prices(auction: Auction, lots: list[SoldLot]) -> Prices:
    prices = [lot.price // len(lot.cards) for lot in lots]
    settled = [
        (lot.price / len(lot.cards), lot.payout / len(lot.cards)) for lot in lots if lot.payout is not None
    ]
    cost, paid = (round(fmean(column)) for column in zip(*settled, strict=True)) if settled else (None, None)
    return Prices(auction, len(lots), round(fmean(prices or [0])), prices[-_LATEST_PRICES:], cost, paid)


def _placings(peers: list[tuple[RoomTable, int]]) -> list[Placing]:
    moneys = [table.game.balances[seat] for table, seat in peers]
    mean = fmean(moneys)
    return [
        Placing(
            name=table.game.players[seat],
            table=table.number,
            seat=seat,
            bot=table.seating.keys[seat] is not None,
            money=money,
            place=1 + sum(other > money for other in moneys),
            peers=len(peers),
            lead=round(money - mean),
        )
        for (table, seat), money in zip(peers, moneys, strict=True)
    ]
