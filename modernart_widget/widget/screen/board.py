"""The board as one seat sees it. It is made from a `View`, so it cannot hold another seat's secret."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import lru_cache

from modernart_widget.analysis.lots import money_sources
from modernart_widget.engine.auctions import once_around_order
from modernart_widget.engine.cards import ARTISTS, Auction, Card
from modernart_widget.engine.game import Game
from modernart_widget.engine.moves import CardMove
from modernart_widget.engine.phase import CLOCKWISE
from modernart_widget.engine.rules import CARDS_TO_END_ROUND, Rules, deal_sizes
from modernart_widget.engine.scoring import payouts, ranking
from modernart_widget.engine.view import View
from modernart_widget.widget.screen import story
from modernart_widget.wire.intent import Json


def board_state(view: View, *, counting: bool = False, open_hands: Sequence[Sequence[Card]] = ()) -> Json:
    """`counting` adds what a careful player could count. `open_hands` is the one way to show more."""
    events, phase = view.events, view._phase
    over = not phase.to_act
    sale = story.last_sale(events)
    actions = story.last_actions(events, len(view.players))
    all_money = bool(counting or open_hands or over)
    return {
        "rules": _rules(view.rules, len(view.players)),
        "round": view.round,
        "seat": view.seat,
        "toAct": list(phase.to_act),
        "decision": phase.decision,
        "seats": [
            {
                "name": name,
                "cards": view.hand_sizes[seat],
                "gallery": story.ids(sorted(view.galleries[seat])),
                "last": actions[seat],
                "money": view.balances[seat] if all_money or seat == view.seat else None,
                "hand": story.ids(sorted(open_hands[seat])) if open_hands else None,
            }
            for seat, name in enumerate(view.players)
        ],
        "artists": _artists(view),
        "mystery": view._board.mystery_size if view.rules.mystery_hand else None,
        "lot": _lot(view),
        "sale": sale and {**sale, "order": _order(view, Auction(sale["auction"]), sale["auctioneer"])},
        "hand": _hand(view),
        "unseen": _unseen(view) if counting else None,
        "log": story.log(events),
        "final": _final(view) if over else None,
    }


def all_hands(game: Game, open_hands: bool) -> Sequence[Sequence[Card]]:
    return game.hands if open_hands else ()


@lru_cache(maxsize=16)
def _rules(rules: Rules, seats: int) -> Json:
    auction = rules.auction and rules.auction.value
    return {**asdict(rules), "auction": auction, "deal": list(deal_sizes(rules, seats)[: rules.rounds])}


def _artists(view: View) -> list[Json]:
    board = view._board
    order, pays = ranking(board.played), payouts(board.played, board.columns)
    return [
        {
            "played": board.played[column],
            "rank": order.index(column) + 1 if column in order else None,
            "pays": pays[column],
            "tiles": [row[column] for row in board.tableau],
        }
        for column in range(len(ARTISTS))
    ]


def _order(view: View, auction: Auction, auctioneer: int) -> list[int]:
    """The seats in the order in which they are asked."""
    clockwise = CLOCKWISE[len(view.players)][auctioneer]
    if auction is Auction.DOUBLE:
        return [auctioneer, *clockwise[:-1]]
    return list(once_around_order(clockwise, view.rules) if auction is Auction.ONCE_AROUND else clockwise)


def _lot(view: View) -> Json | None:
    lot = view._phase.lot
    if lot is None:
        return None
    return {
        "cards": story.ids(lot.cards),
        "auction": lot.auction.value,
        "auctioneer": lot.auctioneer,
        "order": _order(view, lot.auction, lot.auctioneer),
        "highBid": view.high_bid,
        "highBidder": view.high_bidder,
        "price": view.price,
        "value": view.lot_value,
        "fist": view._fist
        if lot.auction is Auction.SEALED and view.seat is not None and not view.decision
        else None,
    }


def _hand(view: View) -> list[Json]:
    choosing = view.decision in ("offer", "add")
    playable = {move.card for move in view.legal_moves if isinstance(move, CardMove)} if choosing else set()

    def ends(card: Card) -> str | None:
        if view.played[card.artist] + 1 == CARDS_TO_END_ROUND:
            return "fifth"
        return "last" if sum(view.hand_sizes) == 1 else None

    return [{"card": card.id, "playable": card in playable, "ends": ends(card)} for card in sorted(view.hand)]


def _unseen(view: View) -> list[list[int]]:
    """By artist, then by auction type."""
    kinds = [(card.artist, card.auction) for card in view.unseen]
    return [[kinds.count((artist, auction)) for auction in Auction] for artist in ARTISTS]


def _final(view: View) -> list[Json]:
    """The seats, richest first."""
    balances = view.balances
    sources = money_sources(view.events, len(balances))
    places = [
        {
            "seat": seat,
            "place": 1 + sum(other > money for other in balances),
            "money": money,
            **sources[seat]._asdict(),
        }
        for seat, money in enumerate(balances)
    ]
    return sorted(places, key=lambda entry: entry["place"])
