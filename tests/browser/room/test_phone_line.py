"""A phone keeps its seat, and plays no move twice or late, whatever becomes of its line."""

import json
import os
import signal
import time

import pytest
from playwright.sync_api import expect

import modernart_widget as ma
from tests.browser.hands import Finger
from tests.browser.room.phones import is_asked
from tests.room.devices import wait_until


@pytest.fixture
def auction(party):
    """Ada's phone, the scripted Ben and Cleo, and their match: an open auction in which nobody has bid."""
    ada, others = party.phone("Ada"), [party.device("Ben"), party.device("Cleo")]
    match = party.room.game(rules=ma.Rules(auction="open"), seed=1, move_time=600)
    match.start()
    twin = party.twin(ada)
    party.play([twin, *others], is_asked("open"))
    twin.close()
    ada.wait_for_phase("open")
    return ada, others, match


def bids(match):
    return [
        move.amount
        for event in match.games[0].events
        if isinstance(move := getattr(event, "move", None), ma.Bid)
    ]


def bid(device, amount):
    table = device.refresh()["table"]["snapshot"]
    person = table["people"][0]
    device.do("move", verb="bid", amount=amount, seat=person["seat"], token=person["token"])


def test_a_reload_and_other_tabs_keep_the_seat(party, auction):
    ada, _, _ = auction
    hand = ada(".fan").inner_html()
    expect(ada.page).to_have_title("● Your move · Modern Art · week-3")
    ada.page.reload()
    assert ada(".fan").inner_html() == hand
    second = ada.another_tab()
    second.answer("pass")
    expect(ada(".prompt")).to_contain_text("You passed")
    expect(ada.page).to_have_title("Modern Art · week-3")

    for _ in range(3):
        ada.another_tab().wait_for_phase("open")
    ada.dialog("tabs").wait_for()
    second.page.close()
    ada.button("retry").dispatch_event("click")  # the page goes, so it cannot say whether a tap was missed
    ada(".frame[data-phase=open]:not(:has(.outage))").wait_for()
    assert party.room.players == ("Ada", "Ben", "Cleo")


def test_offline_it_says_so_takes_no_press_and_comes_back(auction):
    ada, (ben, _), match = auction
    ada.type_amount("7")
    finger = Finger(ada.page).aim(ada.button("bid"))
    ada.line.cut()
    expect(ada.dialog("offline")).to_contain_text("Your seat is kept")
    finger.press()
    ada.page.keyboard.press("b")
    ben.until(lambda snapshot: any(person["away"] for person in snapshot["table"]["people"]))
    ada.line.mend()
    ada.wait_until_online()
    expect(ada("input[name=amount]")).to_have_value("7")
    assert bids(match) == []
    ada.answer("bid")
    assert bids(match) == [7000]


def test_a_bid_that_is_lost_on_a_silent_line_is_not_sent_again(auction):
    ada, _, match = auction
    ada.page.clock.install()
    ada.page.reload()
    ada.wait_for_phase("open")
    ada.line.stall()
    ada.click("bid")
    ada.page.clock.fast_forward(5_000)
    ada.dialog("slow").wait_for()
    ada.page.clock.fast_forward(7_500)
    ada.dialog("offline").wait_for()
    ada.line.cut()
    ada.line.mend()
    ada.wait_until_online()
    expect(ada(".prompt")).to_have_text("The connection broke before an answer came.")
    assert bids(match) == []

    # With its timers stopped, only the news of a network, or of being looked at, can bring it back.
    ada.page.clock.pause_at(time.time() + 3600)
    for news in (
        "dispatchEvent(new Event('online'))",
        "document.dispatchEvent(new Event('visibilitychange'))",
    ):
        ada.line.cut()
        ada.dialog("offline").wait_for()
        ada.line.mend()
        ada.page.evaluate(news)
        ada.wait_until_online()


def test_a_bid_says_when_it_was_made_and_one_that_came_second_is_told_so(auction):
    ada, (ben, _), match = auction
    sent, heard = [], []
    ada.page.on(
        "websocket", lambda it: [it.on("framesent", sent.append), it.on("framereceived", heard.append)]
    )
    ada.page.reload()
    ada.wait_for_phase("open")
    ada.line.stall()
    ada.click("bid")
    bid(ben, 2000)
    ada.line.mend()
    expect(ada(".prompt")).to_have_text("Your bid came second: Ben was first with 2,000.")
    assert bids(match) == [2000]
    (move,) = [json.loads(frame) for frame in sent if '"move"' in frame]
    assert json.loads(heard[0])["now"] < move["at"] < json.loads(heard[-1])["now"]


def test_the_phones_come_back_when_the_room_is_killed_or_closed_and_opened_again(party):
    phones = party.phone("Ada"), party.phone("Ben")
    plan = {"rules": ma.Rules(auction="sealed"), "seed": 1, "move_time": 600, "pace": 0}
    party.room.game(**plan).start()
    twins = [party.twin(phone) for phone in phones]
    party.play(twins, is_asked("sealed"))
    ada, ben = phones
    ada.type_amount("9")
    ada.answer("bid")

    os.kill(party.room._child.pid, signal.SIGKILL)
    wait_until(lambda: not party.room._child.is_running)
    for phone in phones:
        phone.dialog("offline").wait_for()
    party.room = ma.Room(party.folder)
    for phone in phones:
        phone.wait_until_online()
    expect(ada(".prompt")).to_have_text("Your fist holds 9,000.")
    ben.answer("pass")

    party.room.close()
    ada.dialog("closed").wait_for()
    party.room = ma.Room(party.folder)
    ada.wait_until_online()
