import sys
import threading

import pytest

import modernart_widget as ma
from tests.widget.driver import holding, upto


def asked(show, bot, **options):
    """A table at which `bot` has just been asked for a sealed bid."""
    page = show(["Ada", bot, upto(0)], game=holding("yoko-sealed-1"), pace=0, **options)
    page.move("offer", card="yoko-sealed-1")
    return page


def raises(view):
    return view.money / 0


class Overbids(ma.Bot):
    def act(self, view):
        return ma.Bid(500_000)


class Forgets(ma.Bot):
    def act(self, view):
        ma.Pass()


@pytest.mark.parametrize(
    ("bot", "report"),
    [
        (raises, "return view.money / 0\nZeroDivisionError"),
        (lambda view: None, "Is a `return` missing?"),
        (lambda view: float("nan"), "NaN"),
        (lambda view: "12k", "returned '12k'"),
        (lambda view: sys.exit(1), "exit(1) was called"),
        (Overbids, "Ben cannot bid 500,000"),
        (Forgets, "Forgets.act returned None"),
    ],
)
def test_a_faulty_bot_pauses_the_table_with_its_own_lines(show, bot, report):
    page = asked(show, bot, move_timeout=None)
    assert report in page.snapshot["fault"]["report"]
    assert "modernart_widget" not in page.snapshot["fault"]["report"]
    assert report in page.widget.fault
    assert (page.widget.move_count, page.clock.timers) == (1, 0)


def test_a_card_that_the_bot_does_not_hold_is_reported(show):
    class Wishful(ma.Bot):
        def choose_offer(self, view):
            return view.unseen[0]

    assert "a card from view.hand" in show([Wishful, "Ben", "Cleo"], pace=0).snapshot["fault"]["report"]


def test_the_bots_view_shows_only_on_a_click(show):
    page = asked(show, raises)
    assert page.snapshot["fault"]["view"] == []
    page.send("fault", action="view")
    assert page.game.hands[1][0].id in dict(page.snapshot["fault"]["view"])["hand"]


def test_the_game_goes_on_when_a_mended_bot_is_put_back(show):
    page = asked(show, raises)
    page.widget.seat_bot(1, lambda view: 7_000)
    page.move("pass")
    assert page.game.balances[0] == 107_000


def test_the_button_puts_back_the_bot_as_its_cell_now_defines_it(show, monkeypatch):
    page = asked(show, raises)
    monkeypatch.setattr(sys.modules[raises.__module__], "raises", lambda view: 7_000)
    page.send("fault", action="retry")
    assert (page.snapshot["fault"], page.game.to_act) == (None, (0,))


def test_prints_show_in_the_table_and_a_flood_is_cut(show, capsys):
    def chatty(view):
        print("x" * 100_000)
        print("thinking about", view.artist)
        return 0

    printed = asked(show, chatty, move_timeout=None).snapshot["printed"]
    assert printed.endswith("Ben: thinking about yoko\n")
    assert len(printed) <= 4_000
    assert capsys.readouterr().out == ""


def test_a_bot_stays_in_the_kernel_where_it_can_keep_what_it_saw(show):
    seen = []
    asked(show, lambda view: seen.append(view) or 0)
    assert [view.seat for view in seen] == [1]


def test_an_endless_loop_is_stopped_and_shown(show):
    def endless(view):
        while True:
            view.money  # noqa: B018

    fault = asked(show, endless, move_timeout=0.5).snapshot["fault"]
    assert fault["timedOut"]
    assert "in endless" in fault["report"]
    for thread in threading.enumerate():
        if thread.name == "modernart-bot":
            thread.join()


@pytest.mark.slow
def test_a_bot_that_cannot_be_stopped_is_said_to_run_on(show):
    release = threading.Event()
    try:
        assert asked(show, lambda view: release.wait(), move_timeout=0.5).snapshot["fault"]["stillRunning"]
    finally:
        release.set()
