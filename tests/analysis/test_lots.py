import random
import subprocess
import sys

import pytest

import modernart_widget as ma
from modernart_widget.analysis.lots import money_sources, sold_lots
from tests.engine.playing import TABLES, on_sale, random_move


@pytest.mark.parametrize(("seats", "rules"), TABLES[::7], ids=str)
def test_lots_and_sources_agree_with_what_the_table_saw(seats, rules):
    game, rng, seen, moves = ma.Game(seats, rules=rules, seed=1), random.Random(1), [], 0
    while not game.over:
        before = game.view(None)
        game.play(*random_move(game, rng))
        moves += 1
        if any(isinstance(event, ma.events.Sold) for event in game.events[len(before.events) :]):
            seen.append((before.round, before.lot, before.auction, before.lot_value, moves))
    lots = sold_lots(game.events)
    assert [(lot.round, lot.cards, lot.auction, lot.value, lot.move_count) for lot in lots] == seen
    for seat, sources in enumerate(money_sources(game.events, seats)):
        assert rules.money + sources.selling - sources.buying + sources.collecting == game.balances[seat]
        assert sources.buying == sum(lot.price for lot in lots if lot.buyer == seat)
        assert sources.collecting == sum(lot.payout for lot in lots if lot.buyer == seat)


def test_an_auctioneer_who_buys_has_sold_nothing_and_the_payout_waits():
    game = on_sale("yoko-open-1", (0, ma.Bid(9000)), (1, ma.Pass()), (2, ma.Pass()))
    assert sold_lots(game.events) == [(1, (ma.Card("yoko-open-1"),), "open", 0, 0, 9000, 30_000, None, 4)]
    assert money_sources(game.events, 3) == [(0, 9000, 0), (0, 0, 0), (0, 0, 0)]


def test_the_table_can_list_lots_and_draw_a_board_without_the_big_libraries():
    code = (
        "import sys, modernart_widget.analysis.lots, modernart_widget.art.static;"
        "assert not {'numpy', 'pandas', 'matplotlib'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
