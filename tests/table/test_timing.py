import asyncio
import threading

import pytest

import modernart_widget as ma
from modernart_widget.bots.levels import BUILT_IN, LEVELS
from modernart_widget.engine.cards import CARDS
from modernart_widget.table.timing import beats
from tests.widget.driver import holding, upto


@pytest.fixture
def auction(show):
    """Ada's open auction, in which Ben's 1,000 stands and only she has yet to answer."""
    page = show(["Ada", upto(1_000), upto(0)], game=holding("yoko-open-1"), pace=0, countdown=9)
    page.move("offer", card="yoko-open-1")
    assert (page.board["lot"]["highBid"], page.board["toAct"]) == (1_000, [0])
    return page


def test_the_countdown_calls_twice_and_then_passes(auction):
    calls = []
    for _ in range(3):
        calls.append(auction.snapshot["countdown"]["call"])
        auction.send("sight", visible=True)
        auction.clock.advance(3)
    assert calls == [0, 1, 2]
    assert auction.game.galleries[1] == (ma.Card("yoko-open-1"),)


def test_the_countdown_waits_for_a_first_bid(show):
    page = show(["Ada", upto(0), upto(0)], game=holding("yoko-open-1"), pace=0)
    page.move("offer", card="yoko-open-1")
    assert (page.board["toAct"], page.clock.timers) == ([0], 0)


@pytest.mark.parametrize(
    "card", ["yoko-sealed-1", "yoko-once-around-1", "yoko-fixed-price-1", "yoko-double-1"]
)
def test_nothing_else_is_timed(show, card):
    page = show(["Ada", upto(5_000), upto(9_000)], game=holding(card), pace=0)
    assert page.clock.timers == 0
    page.move("offer", card=card)
    assert (page.board["toAct"], page.clock.timers) == ([0], 0)


def test_a_keystroke_restarts_the_countdown(auction):
    auction.clock.advance(8)
    auction.send("typing")
    assert auction.snapshot["countdown"]["call"] == 0
    auction.clock.advance(8)
    assert auction.board["toAct"] == [0]


def test_a_bid_restarts_the_countdown(show):
    page = show(["Ada", "Ben", "Cleo"], game=holding("yoko-open-1"), countdown=9)
    page.game.play(0, ma.Offer("yoko-open-1"))
    page.move("bid", 1, amount=1_000)
    page.clock.advance(8)
    page.move("bid", 2, amount=2_000)
    assert page.snapshot["countdown"]["call"] == 0


@pytest.mark.parametrize(
    "stop",
    [
        lambda page: page.send("sight", visible=False),
        lambda page: page.send("switch", name="paused", on=True),
        lambda page: setattr(page.widget, "countdown", None),
        lambda page: page.widget.close(),
    ],
)
def test_the_countdown_stops_out_of_sight_on_pause_when_off_and_on_closing(auction, stop):
    assert auction.clock.timers == 1
    stop(auction)
    assert auction.clock.timers == 0


def test_a_page_that_vanished_without_a_word_loses_no_lot(auction):
    auction.clock.advance(60)
    assert (auction.board["toAct"], auction.snapshot["watched"], auction.clock.timers) == ([0], False, 0)


def test_a_bid_that_waited_behind_a_busy_cell_beats_the_hammer(auction):
    auction.clock.advance(8)
    auction.send("sight", visible=True)
    auction.clock.block(30)
    auction.clock.step()
    assert auction.move("bid", amount=2_000) is None
    assert auction.game.galleries[0] == (ma.Card("yoko-open-1"),)


def test_bots_wait_until_the_table_is_in_sight_and_then_move_one_at_a_time(show):
    page = show([ma.bots.Dealer] * 3, seed=1, in_sight=False)
    assert page.clock.timers == 0
    page.send("sight", visible=True)
    for moves in range(1, 6):
        page.clock.step()
        assert page.widget.move_count == moves


def test_a_settlement_stays_until_it_is_dismissed(show):
    page = show([ma.bots.Dealer] * 3, seed=1, pace=0)
    moves = page.widget.move_count
    page.clock.advance(1_000)
    assert (page.snapshot["settlement"]["round"], page.widget.move_count) == (1, moves)
    page.send("dismiss", round=1)
    page.send("dismiss", round=1)
    assert page.snapshot["settlement"]["round"] == 2


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.slow
def test_four_bots_keep_a_person_waiting_under_ten_minutes(show, level):
    bots = [BUILT_IN[f"{level}/{style}"]() for style in ma.bots.levels.styles(level)[:4]]
    for seed in range(3):
        page = show(["Ada", *bots], seed=seed, countdown=None)
        page.play_out()
        assert page.clock.time < 600
        assert page.clock.time / page.widget.move_count > 0.3  # and yet slow enough to follow


def test_without_a_loop_bots_move_at_once_and_nothing_waits():
    assert ma.ModernArt([ma.bots.Dealer] * 3, seed=1).game.over


def test_a_message_from_another_thread_is_handled_on_the_loop():
    async def scenario():
        table = ma.ModernArt(seed=1)
        handled = asyncio.get_running_loop().create_future()
        table.observe(lambda change: handled.set_result(threading.current_thread()), "paused")
        intent = {"type": "switch", "name": "paused", "on": True}
        await asyncio.to_thread(table._handle_custom_msg, intent, [])
        assert await handled is threading.current_thread()
        table.close()

    asyncio.run(scenario())


def test_the_bots_hold_still_for_somebody_who_is_making_up_a_bid_until_it_is_made(show):
    page = show(["Ada", upto(50_000), upto(50_000)], game=holding("yoko-open-1"), pace=0.8)
    page.move("offer", card="yoko-open-1")
    page.send("typing")
    page.clock.advance(1.7)
    assert page.widget.move_count == 1
    page.clock.advance(0.2)
    assert page.widget.move_count == 2
    page.send("typing")
    page.move("bid", amount=30_000)
    assert page.clock.until_next < 0.7
    page.clock.step()
    assert page.widget.move_count == 4


def test_a_bot_seems_to_think_longest_when_the_price_is_close_to_what_the_lot_is_worth():
    def wait_after(share):
        game = holding("yoko-open-1")
        game.play(0, ma.Offer("yoko-open-1"))
        game.play(1, ma.Bid(int(round(share * ma.bots.estimate(game.view(None)), -3))))
        return beats(game.view(None))

    assert wait_after(0.75) > 1.5 * max(wait_after(0.2), wait_after(2))


def test_how_long_a_bot_takes_tells_nothing_of_its_hand_or_its_fist(show):
    def waits(limit, seed):
        game = ma.Game(["Ada", "Ben", "Cleo"], hands=[["yoko-sealed-1"]], seed=seed)
        page = show(["Ada", upto(limit), upto(limit)], game=game)
        page.move("offer", card="yoko-sealed-1")
        times = []
        while page.clock.timers:
            page.clock.step()
            times.append(page.clock.time)
        return times

    first, second = waits(0, seed=1)
    assert waits(60_000, seed=2) == [first, second]
    assert second != pytest.approx(2 * first)  # and yet the two are not alike


NO_SECOND_YOKO = ["yoko-double-1", *(card.id for card in CARDS if card.artist.value == "krypto")][:8]


def test_the_pass_of_somebody_with_no_card_to_add_is_made_for_them_and_is_no_decision(show):
    page = show(["Ada", upto(0), upto(0)], game=holding(*NO_SECOND_YOKO))
    page.move("offer", card="yoko-double-1")
    page.clock.step()
    assert page.game.to_dict()["moves"][1:] == [[0, "pass"]]
    page.widget.undo()
    assert page.widget.move_count == 0


def test_that_pass_is_left_to_a_script_and_to_somebody_whom_people_watch(show):
    scripted = show(["Ada", upto(0), upto(0)], game=holding(*NO_SECOND_YOKO))
    scripted.widget.play(ma.Offer("yoko-double-1"))
    watched = show(["Ada", "Ben", upto(0)], game=holding(*NO_SECOND_YOKO))
    watched.lift()
    watched.move("offer", card="yoko-double-1")
    for page in (scripted, watched):
        page.clock.advance(60)
        assert (page.game.to_act, page.widget.move_count) == ((0,), 1)
