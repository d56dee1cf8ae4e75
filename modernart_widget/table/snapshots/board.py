"""The board as one seat sees it. It is made from a `View`, so it cannot hold another seat's secret."""

from collections.abc import Sequence
from functools import cache
from typing import Any, Literal

from msgspec.structs import replace

from modernart_widget.analysis.lots import money_sources
from modernart_widget.art.paintings import painting_svg
from modernart_widget.art.symbols import COLOURS, EMBLEMS, ICONS, INKS
from modernart_widget.engine.auctions import once_around_order
from modernart_widget.engine.cards import ARTISTS, CARDS, Auction, Card
from modernart_widget.engine.moves import CardMove
from modernart_widget.engine.phase import CLOCKWISE
from modernart_widget.engine.rules import CARDS_TO_END_ROUND, OPTIONS, deal_sizes
from modernart_widget.engine.scoring import payouts, ranking
from modernart_widget.engine.view import View
from modernart_widget.table.snapshots import history
from modernart_widget.wire import table_snapshots as wire


@cache
def pictures() -> wire.Pictures:
    artists = []
    for artist in ARTISTS:
        own = [card for card in CARDS if card.artist is artist]
        paintings = {kind: [painting_svg(card) for card in own if card.auction is kind] for kind in Auction}
        look = COLOURS[artist], INKS[artist], EMBLEMS[artist]
        artists.append(wire.Artist(artist.value, artist.label, *look, paintings))
    return wire.Pictures(artists, dict(ICONS))


def board(view: View, *, open_hands: Sequence[Sequence[Card]] = ()) -> wire.Board:
    return for_seat(public_board(view), view, open_hands=open_hands)


def public_board(view: View) -> wire.Board:
    """What every seat sees alike, so that one move draws it once."""
    events, phase, rules = view.events, view._phase, view.rules
    over = not phase.to_act
    sale = history.last_sale(events)
    sold = phase.lot or sale
    actions = history.last_actions(events, len(view.players))
    decision: Any = phase.decision
    return wire.Board(
        rules=wire.Rules(**{name: getattr(rules, name) for name in OPTIONS}),
        deal=list(deal_sizes(rules, len(view.players))[: rules.rounds]),
        round=view.round,
        seat=None,
        to_act=list(phase.to_act),
        decision=decision,
        seats=[
            wire.Seat(
                name=name,
                cards=view.hand_sizes[seat],
                gallery=history.ids(sorted(view.galleries[seat])),
                last=actions[seat],
                money=view.balances[seat] if over else None,
                hand=None,
            )
            for seat, name in enumerate(view.players)
        ],
        artists=_artists(view),
        mystery=view._board.mystery_size if rules.mystery_hand else None,
        lot=_lot(view),
        sale=sale,
        order=_order(view, sold.auction, sold.auctioneer) if sold else [],
        hand=[],
        unseen=None,
        log=history.log(events),
        final=_final(view) if over else None,
    )


def for_seat(
    public: wire.Board, view: View, *, counting: bool = False, open_hands: Sequence[Sequence[Card]] = ()
) -> wire.Board:
    """`counting` adds what a careful player could count. `open_hands` is the one way to show more."""
    seats, lot = list(public.seats), public.lot
    for seat, shown in enumerate(seats):
        if counting or open_hands or seat == view.seat:
            hand = history.ids(sorted(open_hands[seat])) if open_hands else None
            seats[seat] = replace(shown, money=view.balances[seat], hand=hand)
    if lot and lot.auction is Auction.SEALED and view.seat is not None and not view.decision:
        lot = replace(lot, fist=view._fist)
    unseen = _unseen(view) if counting else None
    return replace(public, seat=view.seat, seats=seats, lot=lot, hand=_hand(view), unseen=unseen)


def _artists(view: View) -> list[wire.Column]:
    played, tableau = view._board.played, view._board.tableau
    ranks = {column: rank for rank, column in enumerate(ranking(played), 1)}
    pays = payouts(played, view._board.columns)
    return [
        wire.Column(count, ranks.get(column), pays[column], [row[column] for row in tableau])
        for column, count in enumerate(played)
    ]


def _order(view: View, auction: Auction, auctioneer: int) -> list[int]:
    """The seats in the order in which they are asked."""
    clockwise = CLOCKWISE[len(view.players)][auctioneer]
    if auction is Auction.DOUBLE:
        return [auctioneer, *clockwise[:-1]]
    return list(once_around_order(clockwise, view.rules) if auction is Auction.ONCE_AROUND else clockwise)


def _lot(view: View) -> wire.Lot | None:
    lot = view._phase.lot
    if lot is None:
        return None
    bidding = view.high_bid, view.high_bidder, view.price
    return wire.Lot(history.ids(lot.cards), lot.auction, lot.auctioneer, *bidding, view.lot_value, None)


def _hand(view: View) -> list[wire.HandCard]:
    choosing = view.decision in ("offer", "add")
    playable = {move.card for move in view.legal_moves if isinstance(move, CardMove)} if choosing else set()
    played = view._board.played
    last: Literal["last"] | None = "last" if sum(view.hand_sizes) == 1 else None
    return [
        wire.HandCard(
            card.id, card in playable, "fifth" if played[card._column] + 1 == CARDS_TO_END_ROUND else last
        )
        for card in sorted(view.hand)
    ]


def _unseen(view: View) -> list[list[int]]:
    """By artist, then by auction type."""
    kinds = [(card.artist, card.auction) for card in view.unseen]
    return [[kinds.count((artist, auction)) for auction in Auction] for artist in ARTISTS]


def _final(view: View) -> list[wire.Standing]:
    """The seats, richest first."""
    balances = view.balances
    sources = money_sources(view.events, len(balances))
    places = [
        wire.Standing(seat, 1 + sum(other > money for other in balances), money, *sources[seat])
        for seat, money in enumerate(balances)
    ]
    return sorted(places, key=lambda standing: standing.place)
