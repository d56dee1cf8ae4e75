"""Seeded games for tests, played without the bots, which may change between releases."""

import itertools
import random

import modernart_widget as ma

AWKWARD_NAMES = ["<b>Ada</b>", "$x$", "=1+1", "_Dora", "Zoë & 'Ben'"]
SELLING = ["open", "once-around", "sealed", "fixed-price"]
# Every edition, player count and switch together with every way to sell.
TABLES = [
    (seats, ma.Rules(edition, split_double=split, mystery_hand=mystery, auction=auction))
    for edition, (seats, mystery), split, auction in itertools.product(
        ["blitz", "classic"], [(3, False), (3, True), (4, False), (5, False)], [False, True], [None, *SELLING]
    )
]


def random_move(game, rng):
    """Any seat's legal move, with enough passes and low bids that money is spread about."""
    seat = rng.choice(game.to_act)
    moves = game.legal_moves(seat)
    if ma.Pass() in moves and rng.random() < 0.5:
        return seat, ma.Pass()
    reach = len(moves) if rng.random() < 0.1 else min(len(moves), 25)
    return seat, moves[rng.randrange(reach)]


def play_on(game, seed=0, until=lambda game: False):
    rng = random.Random(seed)
    while not game.over and not until(game):
        game.play(*random_move(game, rng))
    return game


def played(players=4, rules="blitz", seed=0, until=lambda game: False):
    return play_on(ma.Game(players, rules=rules, seed=seed), seed, until)


def positions(players, rules, seed, every):
    """Copies of a game at some of its moves, and at its end."""
    game, rng = ma.Game(players, rules=rules, seed=seed), random.Random(seed)
    while not game.over:
        if rng.randrange(every) == 0:
            yield game.copy()
        game.play(*random_move(game, rng))
    yield game


def opening(*moves, hands, **options):
    """Ada, Ben and Cleo, with chosen cards and after some (seat, move)."""
    game = ma.Game(["Ada", "Ben", "Cleo"], rules=ma.Rules(**options), seed=0, hands=hands)
    for seat, move in moves:
        game.play(seat, move)
    return game


def on_sale(card, *moves, **options):
    """Ada has offered this card."""
    return opening((0, ma.Offer(card)), *moves, hands=[[card]], **options)


VIEW_FIELDS = [name for name, member in vars(ma.View).items() if isinstance(member, property)]


def fields(view):
    return {name: getattr(view, name) for name in VIEW_FIELDS}


def snapshot(game):
    """All that can be seen of a game, secrets included."""
    seats = range(len(game.players))
    return {
        "record": game.to_dict(),
        "public": fields(game.view(None)),
        "hands": game.hands,
        "views": [game.view(seat) for seat in seats],
        "moves": [repr(game.legal_moves(seat)) for seat in seats],
        "turn": (game.to_act, game.over, game.winners),
    }
