"""A submission's own files are its working folder wherever it plays."""

import os
import pickle
import shutil
import sys
import types
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from pandas.testing import assert_frame_equal

import modernart_widget as ma
from modernart_widget.sandbox import folders, supervisor
from modernart_widget.sandbox.pickling import pickle_bot
from tests.arena.field import SHORT, play, submitted


class Reader(ma.Bot):
    """Reads, imports, and leaves a mess."""

    def __init__(self):
        super().__init__()
        assert sorted(set(os.listdir()) - {"__pycache__"}) == ["data", "helper.py", "spare", "team"]  # noqa: PTH208
        assert Path("data/log").read_text() == "new"
        Path("data/log").write_text("old")
        Path("spare").unlink()
        Path("output/deep").mkdir(parents=True)
        self.calls = 0

    def choose_limit(self, view):
        import helper
        from team import share

        helper.CALLS += 1
        self.calls += 1
        assert self.calls == helper.CALLS and Path("data/log").read_text() == "old"
        assert helper.SHARE == share.SHARE == float(Path("data/share.yaml").read_text())
        return helper.SHARE * view.lot_value


def reader(share):
    modules = {"helper.py": f"CALLS, SHARE = 0, {share}", "team/share.py": f"SHARE = {share}"}
    return submitted(Reader, modules | {"data/share.yaml": str(share), "data/log": "new", "spare": ""})


def plain(share):
    return lambda view: share * view.lot_value


@pytest.mark.parametrize("where", ["here", "worker", "executor"])
def test_classmates_with_files_of_the_same_names_each_have_their_own_and_anew_in_each_game(where):
    with ThreadPoolExecutor(1) as executor:
        options = {"here": {"workers": 0}, "worker": {}, "executor": {"executor": executor}}[where]
        result = play({"Ada": reader(0.3), "Ben": reader(0.7)}, **options)
    assert not result.notes
    assert_frame_equal(result.games, play({"Ada": plain(0.3), "Ben": plain(0.7)}, workers=0).games)


def test_seated_in_the_kernel_it_has_them_during_its_moves_only(monkeypatch):
    monkeypatch.setitem(sys.modules, "helper", teachers := types.ModuleType("helper"))
    teachers.__file__ = __file__
    before, bots = (Path.cwd(), sys.path[:]), [reader(0.3), reader(0.7), reader(0.7)]
    expected = ma.play_game([plain(0.3), plain(0.7), plain(0.7)], rules=SHORT, seed=1).balances
    for _ in range(2):
        assert ma.play_game(bots, rules=SHORT, seed=1).balances == expected
    assert (
        (Path.cwd(), sys.path) == before and sys.modules["helper"] is teachers and "team" not in sys.modules
    )


def test_a_folder_added_to_the_import_path_is_each_students_own():
    def bot(view):
        if "lib" not in sys.path:
            sys.path.append("lib")
        import tuning

        return tuning.SHARE * view.lot_value

    bots = [submitted(bot, {"lib/tuning.py": f"SHARE = {share}"}) for share in (0.3, 0.7)]
    assert list(play(bots, workers=0).games.money) == list(
        play([plain(0.3), plain(0.7)], workers=0).games.money
    )


@pytest.mark.slow
def test_check_bot_gives_them_too():
    bot = submitted(lambda view: float(Path("share").read_text()) * view.lot_value, {"share": "0.5"})
    assert ma.check_bot(bot)


def test_a_file_is_copied_once_and_not_for_each_game(monkeypatch):
    copied, copy = [], shutil.copyfile
    monkeypatch.setattr(shutil, "copyfile", lambda source, to: copied.append(source.name) or copy(source, to))

    def bot(view):
        Path("log").write_text("x")
        return 9_000

    play([submitted(bot, {"weights": "w" * 1_000, "log": ""})], against=ma.bots.Cautious, games=12, workers=0)
    assert copied.count("weights") == 1 and copied.count("log") >= 12


def test_a_job_names_the_files_and_does_not_carry_them(tmp_path):
    pickled = pickle_bot(submitted(plain(0.5), {"weights": "w" * 100_000, "../escaped": ""}))
    order = supervisor._packed([pickled], tmp_path)
    assert len(order) < 50_000
    assert Path(pickle.loads(order)[0].home().original, "weights").stat().st_size == 100_000
    assert not list(tmp_path.rglob("escaped"))


def test_a_folder_that_the_bot_has_deleted_is_made_anew(tmp_path):
    folder = folders.Folder.borrow(folders.store((("share", b"0.5"),), tmp_path / "original"))
    shutil.rmtree(folder.path)
    assert folder.reset() and Path(folder.path, "share").read_text() == "0.5"
