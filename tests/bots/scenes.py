"""Games brought to a chosen point."""

import random

import modernart_widget as ma
from modernart_widget.engine.cards import CARDS

EVERY_OPTION = [
    (3, ma.Rules("blitz")),
    (5, ma.Rules("classic")),
    (4, ma.Rules("classic", split_double=True)),
    (3, ma.Rules("classic", mystery_hand=True)),
    (3, ma.Rules("blitz", mystery_hand=True, split_double=True, rounds=2)),
    (4, ma.Rules(money=1_000)),
    (4, ma.Rules(money=1_000_000, rounds=1)),
    *[(4, ma.Rules(auction=kind, rounds=2)) for kind in ("open", "once-around", "sealed", "fixed-price")],
]


def offered(card, *, rules="classic", hands=None):
    """Seat 0 of four has just offered `card`."""
    hands = dict(hands or {})
    hands[0] = [card, *hands.get(0, [])]
    game = ma.Game(4, rules=rules, seed=1, hands=hands)
    game.play(0, ma.Offer(card))
    return game


def pass_until(game, seat):
    while game.to_act[0] != seat:
        game.play(game.to_act[0], ma.Pass())
    return game.view(seat)


def sell(game, card, buyer, price=1_000):
    """The seat on turn offers an open, once-around or sealed card, and only `buyer` bids."""
    game.play(game.to_act[0], ma.Offer(card))
    while game.view(None).lot:
        seat = game.to_act[0]
        bids = seat == buyer and not game.view(None).high_bid
        game.play(seat, ma.Bid(price) if bids else ma.Pass())


def one_card_from_the_end(owner):
    """In the only round, seat `owner` has four Kryptos and the other of seats 0 and 1 four Yokos.

    Seat 0 is on turn, and holds the fifth Krypto.
    """
    kryptos = [f"krypto-open-{number}" for number in (1, 2, 3, 4)]
    yokos = ["yoko-open-1", "yoko-open-2", "yoko-open-3", "yoko-sealed-1"]
    hands = [list(pair) for pair in zip(kryptos, yokos, strict=True)]
    hands[0] += ["krypto-sealed-1", *CARDS[:6]]  # and six by Lite Metal
    game = ma.Game(4, rules=ma.Rules("classic", rounds=1), seed=1, hands=hands)
    for card in kryptos:
        sell(game, card, owner)
    for card in yokos:
        sell(game, card, 1 - owner)
    return game


def views_of(game, every=1):
    """The view of whoever moved, before each move of a game."""
    replay = game._after(0)
    for count, (seat, move) in enumerate(game._moves()):
        if count % every == 0:
            yield replay.view(seat)
        replay.play(seat, move)


def game_in_any_order(bots, rules, seed):
    """Like play_game, but whoever may speak does so in a random order, as people do."""
    game, rng = ma.Game(len(bots), rules=rules, seed=seed), random.Random(seed)
    while game.to_act:
        seat = rng.choice(game.to_act)
        game.play(seat, bots[seat].act(game.view(seat)))
    return game
