"""Bots and homework as beginners write them."""

import numpy as np
import pytest

import modernart_widget as ma
from modernart_widget.bots import Dealer
from modernart_widget.sandbox.tracebacks import headline
from tests.arena.homework.handing_in import load, my_bot, write


class Normal(ma.Bot):
    def __init__(self):
        self.rng = np.random.default_rng()

    def choose_limit(self, view):
        return self.rng.normal(20_000, 5_000)


class Legacy(Normal):
    def __init__(self):
        self.rng = np.random.RandomState()


@pytest.mark.parametrize("bot", [Normal, Legacy])
def test_a_numpy_generator_as_rng_stays_one_and_is_seeded_by_the_game(bot):
    first, second = (ma.play_game([bot, bot, Dealer], seed=1) for _ in range(2))
    assert first.events == second.events


@pytest.mark.slow
def test_a_numpy_generator_as_rng_works_in_a_check_and_a_tournament():
    assert ma.check_bot(Normal).ok
    assert ma.tournament([Normal, Dealer], games=4, workers=0).faults.empty


class NoSelf(ma.Bot):
    def choose_limit(view):
        return 9_000


class Constant(ma.Bot):
    choose_limit = 9_000


def blind():
    return 9_000


@pytest.mark.parametrize(
    ("bot", "advice"),
    [
        (NoSelf, "def choose_limit(self, view):"),
        (Constant, "def choose_limit(self, view):"),
        (blind, "def blind(view):"),
    ],
)
def test_a_hook_that_cannot_take_a_view_is_told_how_to_be_written(bot, advice):
    with pytest.raises(TypeError) as error:
        ma.play_game([bot] * 3, seed=1)
    assert advice in str(error.value)


def test_a_type_error_inside_a_sound_hook_is_left_as_it_is():
    with pytest.raises(TypeError, match=r"has no len\(\)$"):
        ma.play_game([lambda view: len(view.money)] * 3, seed=1)


def test_a_misspelt_field_of_the_view_gets_a_suggestion():
    with pytest.raises(AttributeError) as error:
        _ = ma.example_view().lot_valu
    assert headline(error.value).endswith("Did you mean 'lot_value'?")


def test_a_called_function_is_told_to_lose_its_brackets():
    with pytest.raises(TypeError, match="no brackets"):
        ma.check_bot(blind())


def test_a_game_takes_bots_by_name_as_a_tournament_does():
    assert ma.play_game(dict.fromkeys("ABC", Dealer), seed=1).players == ("A", "B", "C")
    with pytest.raises(TypeError, match="3 to 5 bots"):
        ma.play_game(Dealer)


@pytest.mark.slow
def test_a_class_that_forgets_its_base_is_named(tmp_path):
    bots = load(write(tmp_path, {"Ada.py": my_bot(3_000).replace("(ma.Bot)", "")}))
    assert "class MyBot(ma.Bot):" in bots.problems["Ada"]


@pytest.mark.parametrize(
    ("good", "others"),
    [
        (
            ["Ada/bot.py", "Ben/bot.py"],
            ["Ada/report.pdf", "Ben/notes/a.docx", "task.pdf", "Cleo/lesson8.pdf", "Dora/x/bot.py.txt"],
        ),
        (
            ["all/Ada_1_assignsubmission_file/bot.py", "all/Ben_2_assignsubmission_file/bot.py"],
            ["all/Ada_1_assignsubmission_onlinetext/a.html", "all/Cleo/a.rar", "all/Dora/a.7z"],
        ),
        (["Ada.py", "Ben.py"], ["Ada.pdf", "weights.txt", "Cleo.html", "Dora.py.txt"]),
    ],
)
@pytest.mark.slow
def test_a_student_who_hands_in_only_the_wrong_kind_of_file_is_listed(tmp_path, good, others):
    bots = load(write(tmp_path, dict.fromkeys([*good, *others], my_bot(3_000))))
    assert (list(bots), list(bots.problems)) == (["Ada", "Ben"], ["Cleo", "Dora"])
    assert "not a .py or .ipynb" in bots.problems["Cleo"]
