"""Positions for browser tests. This module runs in the notebook's kernel."""

import modernart_widget as ma
from modernart_widget.bots import Dealer
from modernart_widget.bots.levels import BUILT_IN

NAMES = ["Ada", "Ben", "Cleo", "Dev", "Emil"]
LONG_NAMES = [
    "Maximiliane von Hohenberg-Lichtenstein",
    "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWW",
    "<b>$x$</b> & =1+1",
    "Αλέξανδρος Παπαδόπουλος",
    "Maximiliane von Hohenberg-Lichtenstein 2",
]


def upto(limit):
    return lambda view: limit


def holding(*cards, seats=3, **options):
    return ma.Game(NAMES[:seats], hands=[cards], seed=1, **options)


def until(wanted, names, rules="blitz"):
    """The first position, in games between Dealers, whose view for seat 0 is as wanted."""
    for seed in range(100):
        game, dealer = ma.Game(names, rules=rules, seed=seed), Dealer()
        while not wanted(game.view(0)) and not game.over:
            seat = game.to_act[-1]
            game.play(seat, dealer.act(game.view(seat)))
        if wanted(game.view(0)):
            return game
    raise LookupError("No such position came up.")


def table(wanted, names, people=1, rules="blitz", bot="Dealer", **options):
    """A table that stands still at such a position."""
    players = [*names[:people], *(BUILT_IN[bot]() for _ in names[people:])]
    return ma.ModernArt(
        players, game=until(wanted, names, rules), **{"pace": 3600, "countdown": 3600, **options}
    )


def play_on(table, moves):
    """Lift a pause and make so many moves for whoever is to act, but none beyond the end of the round."""
    game, rounds = table.game, len(table.game.tableau)
    table.paused = False
    for _ in range(moves):
        if game.over or len(game.tableau) > rounds:
            break
        seat = game.to_act[0]
        game.play(seat, Dealer().act(game.view(seat)))


def set_notice(table, on):
    """Show one of the longest banners, or take it away."""
    from modernart_widget.wire.messages import Phrase  # benchmarks load this module into earlier releases

    with table._host.changing():
        notice = Phrase("notice.stand-in", {"names": "Ben, Cleo", "count": 2, "seat": 1})
        table._host.live.notices = [notice] if on else []


def asked(auction, decision="bid"):
    """Seat 0 is to decide in the middle of a game, with paintings in the galleries."""
    return lambda view: (
        (view.auction, view.decision) == (auction, decision)
        and view.round > 1
        and sum(map(len, view.galleries)) > 5
        and (view.high_bid > 0 or auction not in ("open", "once-around"))
    )


def can_end_round(view):
    return (
        view.decision == "offer"
        and len(view.galleries[0]) > 2
        and any(view.played[c.artist] == 4 for c in view.hand)
    )


def broken(view):
    print("thinking about", view.lot)
    return view.money / 0


class InOrder(ma.Bot):
    """Offers its cards as they were dealt, and never buys or adds."""

    def act(self, view):
        return view.legal_moves[0]


def every_auction():
    """With InOrder in seats 1 and 2, all five auction types come up in their first turns."""
    hands = [
        [],
        ["yoko-open-1", "krypto-once-around-1", "yoko-double-1"],
        ["christin-p-sealed-1", "karl-gitter-fixed-price-1"],
    ]
    return ma.Game(NAMES[:3], rules="classic", hands=hands, seed=1)
