import copy
import gc
import pickle
import random
import types

import pytest

import modernart_widget as ma
from modernart_widget.engine.cards import CARDS
from tests.engine.playing import fields, on_sale, play_on, played, snapshot

COPIERS = [copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))]
MOVES = [ma.Offer("yoko-open-1"), ma.AddCard("yoko-open-1"), ma.Bid(12_000), ma.SetPrice(0)]
MOVES += [ma.Buy(), ma.Pass(), ma.Reveal()]


@pytest.fixture(scope="module")
def events():
    by_kind = {type(event): event for event in played(3, ma.Rules(mystery_hand=True)).events}
    assert len(by_kind) == 8
    return list(by_kind.values())


@pytest.mark.parametrize("copier", COPIERS)
def test_a_copied_game_is_the_same_and_plays_on_alone(copier):
    game = on_sale("yoko-sealed-1", (1, ma.Bid(7000)))
    before, twin = snapshot(game), copier(game)
    assert snapshot(twin) == before
    play_on(twin)
    assert snapshot(game) == before


@pytest.mark.parametrize("copier", COPIERS)
def test_values_survive_copying(copier, events):
    view = on_sale("yoko-open-1", (1, ma.Bid(7000))).view(2)
    for value in (
        *MOVES,
        *events,
        ma.Rules("classic", auction="sealed"),
        view,
        view.legal_moves,
        view.values,
    ):
        assert copier(value) == value
        assert hash(copier(value)) == hash(value)
    assert fields(copier(view)) == fields(view)
    assert copier(CARDS[3]) is CARDS[3]


def test_an_illegal_move_can_cross_to_another_process():
    with pytest.raises(ma.IllegalMove) as caught:
        ma.Game(3).play(1, ma.Pass())
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_moves_of_different_kinds_differ():
    assert len({*MOVES, ma.SetPrice(12_000)}) == len(MOVES) + 1
    assert ma.Offer("yoko-open-1") == ma.Offer(ma.Card("yoko-open-1"))


def test_values_cannot_be_changed(events):
    view = ma.Game(3).view(0)
    for value, name in [
        (view, "money"),
        (CARDS[0], "artist"),
        (MOVES[2], "amount"),
        (view.rules, "rounds"),
        (events[0], "round"),
    ]:
        with pytest.raises(AttributeError):
            setattr(value, name, 1)
    with pytest.raises(TypeError):
        view.played["yoko"] = 4


def test_a_view_has_no_path_to_the_game_or_to_a_hidden_card():
    game = on_sale("yoko-sealed-1", (1, ma.Bid(77_000)))
    view = game.view(2)
    reached, waiting = {}, [view]
    while waiting:
        value = waiting.pop()
        if id(value) not in reached and not isinstance(value, type | types.FunctionType | types.ModuleType):
            reached[id(value)] = value
            waiting += gc.get_referents(value)
    assert id(game) not in reached
    assert {value for value in reached.values() if isinstance(value, ma.Card)} == {*view.hand, *view.lot}
    assert 77_000 not in [value for value in reached.values() if isinstance(value, int)]


def test_legal_bids_behave_as_the_list_of_them_would():
    moves = on_sale("yoko-open-1", (1, ma.Bid(95_000))).legal_moves(2)
    expected = [ma.Pass(), *(ma.Bid(amount) for amount in range(96_000, 101_000, 1000))]
    assert list(moves) == expected
    assert list(reversed(moves)) == expected[::-1]
    assert [moves[place] for place in range(-6, 6)] == expected * 2
    assert list(moves[1::2]) == expected[1::2]
    assert [moves.index(move) for move in expected] == list(range(len(moves)))
    assert random.Random(0).choice(moves) == random.Random(0).choice(expected)
    assert not any(move in moves for move in (ma.Bid(95_000), ma.Bid(96_500), ma.SetPrice(96_000), 96_000))
    with pytest.raises(IndexError):
        moves[6]


def test_a_price_may_be_0_and_cannot_be_passed():
    moves = on_sale("yoko-fixed-price-1", money=2000).legal_moves(0)
    assert list(moves) == [ma.SetPrice(0), ma.SetPrice(1000), ma.SetPrice(2000)]


def test_a_player_who_can_only_pass_is_still_asked():
    game = on_sale("yoko-open-1", (1, ma.Bid(100_000)))
    assert game.to_act == (2, 0)
    assert list(game.legal_moves(2)) == [ma.Pass()]


def test_legal_moves_are_counted_and_chosen_without_building_them():
    moves = on_sale("yoko-open-1", money=1_000_000).legal_moves(1)

    def bids_alive():
        return sum(type(value) is ma.Bid for value in gc.get_objects())

    before = bids_alive()
    assert (len(moves), moves[777], ma.Bid(999_000) in moves) == (1001, ma.Bid(777_000), True)
    assert moves.index(ma.Bid(999_000)) == 999
    assert bids_alive() - before < 5


def test_reprs_are_short_and_readable():
    game = on_sale("yoko-open-1", (1, ma.Bid(12_000)))
    assert repr(game) == "<Game of 3, blitz, round 1, waiting for Cleo, Ada>"
    assert repr(game.view(2)) == (
        "<View of Cleo, round 1, 8 cards, money 100,000, lot yoko-open-1, high bid 12,000, decision 'bid'>"
    )
    assert repr(game.legal_moves(2)) == "(Pass(), Bid(13_000), …, Bid(100_000))"
    assert repr(game.events[-1]) == "Moved(seat=1, move=Bid(12_000))"
    assert repr(game.played) == "{'lite-metal': 0, 'yoko': 1, 'christin-p': 0, 'karl-gitter': 0, 'krypto': 0}"
    assert repr(ma.Rules("classic", rounds=2)) == "Rules(edition='classic', rounds=2)"
    assert repr(MOVES[:3]) == "[Offer('yoko-open-1'), AddCard('yoko-open-1'), Bid(12_000)]"


def test_a_repr_rebuilds_its_value(events):
    names = {name: getattr(ma, name) for name in ("Card", "Rules", *(type(move).__name__ for move in MOVES))}
    for value in (*MOVES, *events, CARDS[0], ma.Rules(auction="sealed", money=5000)):
        assert len(repr(value)) < 220
        assert eval(repr(value), names | vars(ma.events)) == value
