import itertools
import os
import time

import psutil
import pytest

import modernart_widget as ma
from modernart_widget.arena.examples import KINDS, kind_of
from modernart_widget.sandbox.tracebacks import user_traceback
from tests.arena.field import half, workers_under


@pytest.mark.parametrize("round", [None, 1, 3])
@pytest.mark.parametrize("kind", KINDS)
def test_an_example_is_a_real_choice_of_the_kind_asked_for(kind, round):
    view = ma.example_view(kind, round=round)
    assert kind_of(view) == kind and view.round == (round or 2) and len(view.legal_moves) > 1
    assert view == ma.example_view(kind, round=round) != ma.example_view(kind, round=round, seed=1)
    assert ma.bots.Dealer().act(view) in view.legal_moves


def test_examples_go_by_the_names_of_decisions_and_of_auction_types():
    assert [ma.example_view(auction).auction for auction in ma.Auction] == list(ma.Auction)
    assert ma.example_view("bid").decision == "bid"
    assert len(ma.example_view("sealed", seats=5, rules="classic").players) == 5


@pytest.mark.parametrize(
    ("kind", "options", "message"),
    [
        ("seald", {}, "Did you mean 'sealed'"),
        ("open", {"round": 5}, "round must be"),
        ("open", {"seed": None}, "seed must be"),
        ("reveal", {"rules": "blitz"}, "nobody has a decision"),
    ],
)
def test_an_example_that_cannot_be_is_refused(kind, options, message):
    with pytest.raises(ValueError, match=message):
        ma.example_view(kind, **options)


@pytest.mark.parametrize("bot", [half, ma.bots.Dealer, ma.bots.Random(), ma.Bot])
@pytest.mark.slow
def test_a_sound_bot_has_no_problems(bot):
    checkup = ma.check_bot(bot)
    assert checkup and checkup.problems == () and "is ready to play" in repr(checkup)


class ForeignCard(ma.Bot):
    def choose_offer(self, view):
        return view.unseen[0]


class SmallPrice(ma.Bot):
    def choose_price(self, view):
        return 25


class BadReveal(ma.Bot):
    def choose_reveal(self, view):
        return "yes"


class Empty(ma.Bot):
    pass


class NeedsArguments(ma.Bot):
    def __init__(self, share):
        self.share = share


class GoesStale(ma.Bot):
    def choose_limit(self, view):
        self.left = getattr(self, "left", [9_000] * 20)
        return self.left.pop()


def forgets_return(view):
    view.lot_value / 2


def loops_when_sealed(view):
    while view.auction == "sealed":
        pass
    return 9_000


@pytest.mark.parametrize(
    ("bot", "told"),
    [
        (lambda view: 30, "write 30_000, not 30"),
        (SmallPrice, "choose_price returns is never more than 25"),
        (lambda view: 0, "never bids"),
        (lambda view: 30_000_000, "all its money"),
        (Empty, "overrides no hook"),
        (forgets_return, "Is a `return` missing?"),
        (ForeignCard, "It fails in offering a card."),
        (BadReveal, "revealing a mystery card"),
        (NeedsArguments, "while it was being created"),
        (GoesStale, "pop from empty list"),
        (lambda view: os._exit(1), "Its process ended"),
        (loops_when_sealed, "stopped in a sealed auction"),
    ],
)
@pytest.mark.slow
def test_each_mistake_is_told_once_in_plain_words(bot, told):
    checkup = ma.check_bot(bot, move_timeout=0.5)
    assert not checkup.ok and len(checkup.problems) == 1 and told in repr(checkup)
    assert not workers_under()


def all_in_while_the_clock_jumps(jumps):
    """A bot under which the clocks of its process run as on an overloaded machine."""

    def all_in(view):
        if not hasattr(time, "jumping"):
            ticks = itertools.accumulate(itertools.cycle(jumps), initial=time.perf_counter())
            time.jumping = time.perf_counter = time.process_time = lambda: next(ticks)
        return 30_000_000

    return all_in


@pytest.mark.parametrize(
    ("jumps", "slow"), [([0.05], False), ([0] * 10 + [5], False), ([1], True)], ids=["even", "stalls", "slow"]
)
@pytest.mark.slow
def test_the_verdict_does_not_depend_on_the_clock(jumps, slow):
    checkup = ma.check_bot(all_in_while_the_clock_jumps(jumps))
    assert ["all its money" in problem.message for problem in checkup.problems] == [True]
    assert ("tried in fewer positions" in repr(checkup)) == slow


@pytest.mark.slow
def test_a_process_that_is_killed_twice_is_not_held_against_the_bot(tmp_path):
    def unlucky(view):
        if (deaths := len(list(tmp_path.iterdir()))) < 2:
            (tmp_path / f"death {deaths + 1}").touch()
            psutil.Process().kill()
        return view.lot_value / 2

    assert ma.check_bot(unlucky).ok and (tmp_path / "death 2").exists()


@pytest.mark.slow
def test_a_misspelt_hook_is_named():
    with pytest.warns(UserWarning, match="never called"):

        class Typo(ma.Bot):
            def chose_limit(self, view):
                return 9_000

    assert "Typo.chose_limit is never called. Did you mean choose_limit?" in repr(ma.check_bot(Typo))


def test_a_fault_comes_with_a_view_that_shows_it_again():
    def divides(view):
        return 1e9 / view.lot_value if view.round > 1 else 9_000

    checkup = ma.check_bot(divides)
    (problem,) = checkup.problems
    with pytest.raises(ZeroDivisionError):
        divides(problem.view)
    assert "view.round &gt; 1" in checkup._repr_html_()


def test_user_traceback_leaves_out_libraries_and_survives_a_broken_message():
    class Odd(Exception):
        def __str__(self):
            raise RuntimeError

    with pytest.raises(ValueError) as caught:
        ma.Rules("clasic")
    assert user_traceback(caught.value).splitlines()[1:] == [
        '    ma.Rules("clasic")',
        "ValueError: Unknown edition 'clasic'. Did you mean 'classic'?",
    ]
    assert user_traceback(Odd()) == "Odd"
    assert len(user_traceback(ValueError("x" * 10**6))) <= 1_000
