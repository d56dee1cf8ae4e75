"""Training has a simulator of its own. These hold it to the engine, and to what Expert sees at a table."""

from pathlib import Path

import numpy as np
import pytest

import modernart_widget as ma
from modernart_widget.bots.expert.features import describe
from modernart_widget.bots.expert.networks import Networks, trained
from modernart_widget.bots.expert.position import FORMATS, Position
from modernart_widget.bots.expert.reading import notes_for, position_of
from modernart_widget.engine.cards import CARDS
from tests.benchmarks import frozen
from tests.benchmarks.frozen.networks import Networks as FrozenNetworks
from training import auctions
from training.compiled import seed_compiled
from training.field import draw_field
from training.lessons import Diary
from training.selfplay import SelfPlay
from training.tables import Tables, draw_tables
from training.weights import feature_counts, first_weights, load, teach


class Limited(ma.bots.Dealer):
    """Notes its limit for each lot, so that the simulator can be given the same."""

    def choose_limit(self, view):
        return super().choose_limit(view) * (0.8 + 0.15 * view.seat)

    choose_price = choose_limit


def run_auction(tables, game):
    """The lot on the easel, in the simulator."""
    sales, row = np.zeros(1, auctions.SALE), np.zeros(1, int)
    sales["stride"] = 1 / 3
    for seat in range(len(game.players)):
        view = game.view(seat)
        limit = Limited()._as_amount("choose_limit", Limited().choose_limit(view), view) // 1000
        sales["limits"][0, seat] = sales["amount"][0, seat] = limit
    auctions.run(tables.state, row, sales)
    tables.remember(row, sales["floor"], sales["ceiling"])
    tables.sell(row, sales["buyer"], sales["price"])


@pytest.mark.parametrize(("seats", "edition"), [(3, "blitz"), (4, "classic"), (5, "blitz")])
def test_the_simulator_shows_a_seat_what_the_engine_shows_it(seats, edition):
    game, row, bot, notes = ma.Game(seats, rules=edition, seed=seats), np.zeros(1, int), Limited(), None
    tables = Tables(np.array([seats]), [game.rules], np.array([[CARDS.index(c) for c in game._deck]]))
    while game.to_act:
        seat = game.to_act[0]
        view = game.view(seat)
        if view.decision == "offer":
            if tables.state["lot_size"][0]:  # a double that nobody added to
                tables.sell(row, tables.state["turn"][row], np.zeros(1))
            notes = notes_for(view, notes)
            theirs, ours = tables.position(row, row + seat), position_of(view, notes)
            for name in set(Position.__slots__) - {"lot_artist", "lot_format"}:
                assert getattr(theirs, name) == pytest.approx(getattr(ours, name), abs=1e-4), name
        move = bot.act(view)
        game.play(seat, move)
        if isinstance(move, ma.Offer | ma.AddCard):
            tables.play(row, row + seat, row + move.card._column, row + FORMATS.index(move.card.auction))
            if tables.round_is_over(row)[0]:
                tables.settle(row)
                tables.deal(tables.going_on())
            elif move.card.auction != "double":
                run_auction(tables, game)
    assert (1000 * tables.state["money"][0, :seats]).tolist() == list(game.balances)
    assert len(tables.going_on()) == 0


def lessons_from(seed):
    rng, diary = np.random.default_rng(seed), Diary(trained())
    seed_compiled(seed)
    tables = draw_tables(rng, 3)
    money, won = SelfPlay(trained(), tables, *draw_field(rng, tables.state), rng, diary).play()
    return diary.judge_lessons(money, won)


@pytest.mark.slow
def test_self_play_is_seeded_and_its_lessons_are_sound():
    first, second = lessons_from(1), lessons_from(1)
    for mine, twin in zip(first, second, strict=True):
        assert np.isfinite(mine).all()
        assert np.array_equal(mine, twin)
    assert first.places.sum(-1) == pytest.approx(1, abs=1e-4)


def fresh_weights():
    return first_weights(feature_counts(), np.random.default_rng(0))


def test_the_shipped_weights_have_the_shapes_that_training_makes():
    shipped = {name: array.shape for name, array in trained().weights.items()}
    assert shipped == {name: array.shape for name, array in fresh_weights().items()}


def test_larger_networks_that_are_taught_smaller_ones_judge_as_those_do():
    view = ma.example_view("sealed")
    artists, table = describe(position_of(view, notes_for(view)))
    known, weights = load(Path(frozen.__file__).with_name("weights.npz")), fresh_weights()
    teach(weights, known)
    smaller = FrozenNetworks(known).judge(artists, table[:, : len(known["table0"])])
    larger = Networks(weights).judge(artists, table + 3 * (np.arange(table.shape[1]) >= len(known["table0"])))
    assert larger.to_come == pytest.approx(smaller.to_come, abs=1e-3)
    assert larger.place_scores == pytest.approx(smaller.place_scores, abs=1e-3)
