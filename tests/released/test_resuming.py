"""Files that release d968675 wrote, each resumed by the call that wrote it. Never write them anew."""

import pickle
import shutil
import sys
from pathlib import Path

import pytest

import modernart_widget as ma
from tests.classroom.experiment.playing import Student

HERE = Path(__file__).parent


@pytest.fixture(autouse=True)
def in_a_copy(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTERHUB_USER", "ada")  # a results file is named after the account too
    monkeypatch.chdir(shutil.copytree(HERE, tmp_path / "copy"))


def careful(view):
    return 0.8 * ma.bots.estimate(view)


def shade(value):
    return 0.7 * value


@pytest.mark.parametrize(
    ("file", "call", "stood", "seats"),
    [
        (
            "autosave-1-seeded.json",
            {"players": ["Ada", careful, ma.bots.Dealer()], "seed": 7},
            (122, 2, (226_000, 25_000, 226_000), ("Ada", "careful", "Dealer"), "blitz"),
            [None, "custom", "Dealer"],
        ),
        (  # the set-up screen changed the players and the rules, so only the call's digest finds it
            "autosave-1-from-the-menu.json",
            {},
            (151, 4, (585_000, 273_000, 390_000), ("Zoë", "Lima", "Oslo"), "classic"),
            [None, "easy/bold", "normal/loyal"],
        ),
    ],
)
def test_an_autosave_resumes_in_mid_game_and_plays_to_the_end(file, call, stood, seats):
    files = sorted(Path().iterdir())
    table = ma.ModernArt(**call, autosave=file)
    game = table.game
    assert (table.move_count, game.round, game.balances, game.players, game.rules.edition) == stood
    assert Path(file).read_bytes() == (HERE / file).read_bytes()
    while not game.over:
        table.play(ma.bots.Dealer().act(table.view))
    saved = ma.Game.load(file)
    assert (saved.over, saved.to_dict()["table"]["seats"], sorted(Path().iterdir())) == (True, seats, files)


def test_an_unfinished_experiment_resumes_and_ends_as_it_did_in_the_release():
    formats = ["first-price", "english", "once-around", "dutch", "all-pay", "posted-price", "second-price"]
    student = Student(
        formats, ma.lab.PrivateValues(3), rounds=2, seed=5, name="Ada Lovelace", save_to="experiment-1"
    )
    assert len(student.widget.results) == 3
    student.play()
    (file,) = Path("experiment-1").iterdir()
    assert file.read_bytes() == (HERE / "experiment-1-finished.csv").read_bytes()


@pytest.mark.skipif(sys.version_info[:2] != (3, 11), reason="the file is named after the robot's bytecode")
def test_an_experiment_against_the_instructors_function_resumes():
    experiment = ma.Experiment(
        "first-price", robots=shade, rounds=3, name="Ada Lovelace", save_to="experiment-1-own-robots"
    )
    assert len(experiment.results) == 2


def test_a_pickled_game_its_events_and_a_view_of_each_phase_load():
    kept = pickle.loads(Path("engine-1.pickle").read_bytes())
    game, views = kept["game"], kept["views"]
    assert (game.over, game.events, len(views)) == (True, kept["events"], 9)
    for move_count, view in views.items():
        fresh = game._after(move_count).view(0)
        assert (view, view.decision, list(view.legal_moves)) == (
            fresh,
            fresh.decision,
            list(fresh.legal_moves),
        )
    assert kept["bot"].act(views[0]) in views[0].legal_moves
