import json
import random
from collections import Counter

import numpy as np
import pytest

import modernart_widget as ma
from modernart_widget.engine.cards import CARDS
from tests.engine.playing import on_sale, played, snapshot

NAMES = ["Ada", "Ben", "Cleo"]
IDS = [card.id for card in CARDS]


def deck(game):
    return game.to_dict()["deck"]


def test_the_70_cards_are_those_of_the_rules():
    counts = Counter((card.artist, card.auction) for card in CARDS)
    assert [[counts[artist, auction] for auction in ma.Auction] for artist in ma.Artist] == [
        [3, 3, 2, 2, 2],
        [3, 2, 3, 3, 2],
        [3, 3, 3, 3, 2],
        [3, 3, 3, 3, 3],
        [4, 3, 3, 3, 3],
    ]


def test_a_seed_gives_the_same_deal_for_good():
    assert deck(ma.Game(4, seed=7))[:4] == [
        "lite-metal-open-2",
        "christin-p-once-around-2",
        "krypto-sealed-2",
        "krypto-open-4",
    ]
    assert deck(ma.Game(4, seed=7))[-1] == "yoko-fixed-price-3"
    assert deck(ma.Game(4, seed=2**80))[0] == "christin-p-once-around-2"


def test_the_shuffle_depends_on_the_seed_alone():
    state = random.getstate()
    assert deck(ma.Game(3, seed=np.int64(7))) == deck(ma.Game(5, rules="classic", seed=7))
    assert deck(ma.Game(3)) != deck(ma.Game(3))
    assert random.getstate() == state


@pytest.mark.parametrize("seed", [-1, 1.5, "7", True])
def test_a_seed_is_a_whole_number_from_0(seed):
    with pytest.raises(ValueError, match="seed must be a whole number from 0"):
        ma.Game(3, seed=seed)


@pytest.mark.parametrize("kind", [float, np.int64, np.array])
def test_a_whole_number_of_another_type_sets_up_the_same_game(kind):
    def sampled(kind):
        game = ma.Game(kind(4), rules=ma.Rules(rounds=kind(2), money=kind(50_000)), seed=kind(7))
        return json.dumps([game.to_dict(), game.view(0).sample(kind(1)).to_dict()])

    assert sampled(kind) == sampled(int)


def test_each_seat_takes_a_block_from_the_front():
    assert ma.Game(3, deck=IDS).hands == (CARDS[:8], CARDS[8:16], CARDS[16:24])


@pytest.mark.parametrize(
    "hands", [[None, ["yoko-open-1"]], {1: ["yoko-open-1"]}, {"Ben": [ma.Card("yoko-open-1")]}]
)
def test_hands_go_by_list_seat_or_name(hands):
    game = ma.Game(NAMES, seed=1, hands=hands)
    assert game.hands[1][0].id == "yoko-open-1"
    assert list(map(len, game.hands)) == [8, 8, 8]
    assert sorted(deck(game)) == sorted(IDS)


def test_the_rest_of_a_set_position_is_dealt_by_the_seed():
    first, again, other = (ma.Game(NAMES, seed=seed, hands=[IDS[:8]]) for seed in (1, 1, 2))
    assert first.hands[0] == other.hands[0] == CARDS[:8]
    assert deck(first) == deck(again) != deck(other)


def test_a_set_position_can_be_handed_out_as_a_file(tmp_path):
    game = on_sale("yoko-sealed-1", (2, ma.Bid(9000)))
    game.save(tmp_path / "position.json")
    assert snapshot(ma.Game.load(tmp_path / "position.json")) == snapshot(game)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"hands": [["yoko-opn-1"]]}, "Did you mean 'yoko-open-1'"),
        ({"hands": [["yoko-open-1"], ["yoko-open-1"]]}, "yoko-open-1 is in the hands twice"),
        ({"hands": [IDS[:9]]}, "Ada's hand has 9 cards, but these rules deal 8"),
        ({"hands": ["yoko-open-1"]}, "Ada's hand must be a list"),
        ({"hands": "yoko-open-1"}, "hands must be a list by seat"),
        ({"hands": {"cleo": []}}, "Did you mean 'Cleo'"),
        ({"hands": {"Xu": []}}, "The players are"),
        ({"hands": [[], [], [], []]}, "seat 3, but the seats are 0 to 2"),
        ({"hands": {0: IDS[:1], "Ada": IDS[1:2]}}, "for Ada twice"),
        ({"deck": IDS[:-1]}, "has 69: krypto-double-3 is missing"),
        ({"deck": [*IDS, IDS[0]]}, "in the deck twice"),
        ({"deck": IDS, "seed": 1}, "cannot go with seed="),
    ],
)
def test_a_bad_deal_names_its_fault(options, message):
    with pytest.raises(ValueError, match=message):
        ma.Game(NAMES, **options)


@pytest.mark.parametrize("make", [int, random.Random, np.random.default_rng])
def test_a_sample_follows_its_generator(make):
    view = played(until=lambda game: game.round == 2).view(1)
    assert deck(view.sample(make(5))) == deck(view.sample(make(5))) != deck(view.sample(make(6)))


def test_a_sample_needs_a_generator_or_a_seed():
    with pytest.raises(TypeError, match="rng must be"):
        ma.Game(3).view(0).sample("seven")


def test_a_sample_spreads_an_unseen_card_evenly():
    view, rng = ma.Game(3, deck=IDS).view(0), random.Random(0)
    held = Counter(
        seat for _ in range(1000) for seat, hand in enumerate(view.sample(rng).hands) if CARDS[-1] in hand
    )
    assert held[0] == 0
    assert [held[1], held[2]] == pytest.approx([1000 * 8 / 62] * 2, abs=35)


def test_a_sample_keeps_its_own_fist_and_draws_the_others():
    game = on_sale("yoko-sealed-1", (1, ma.Bid(2000)), (2, ma.Bid(3000)), money=3000)
    fists = set()
    for seed in range(60):
        sample = game.view(1).sample(seed)
        sample.play(0, ma.Pass())
        fists |= {event.bids for event in sample.events if isinstance(event, ma.events.FistsOpened)}
    assert fists == {(0, 2000, amount) for amount in (0, 1000, 2000, 3000)}
