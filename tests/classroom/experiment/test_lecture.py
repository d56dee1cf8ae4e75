import json
import shutil

import pytest

from modernart_widget import lab
from modernart_widget.classroom.lecture import REFRESH
from tests.classroom.experiment.playing import Student, View

NAMES = ["Adelheid", "Benedikt", "Cleopatra", "Dagobert"]


@pytest.fixture
def folder(tmp_path):
    for name in NAMES:
        Student(["first-price", "dutch"], name=name, rounds=2, save_to=tmp_path / "class").play()
    return tmp_path / "class"


def test_new_rounds_appear_while_the_view_is_in_sight_and_only_then(tmp_path):
    view = View(lab.pool(tmp_path).live)
    assert view.snapshot["shown"] is None
    student = Student("first-price", save_to=tmp_path).play(rounds=1)
    view.clock.advance(60 * REFRESH)
    assert len(view.snapshot["shown"]["dots"]) == 1
    view.send("sight", visible=False)
    student.play(rounds=1)
    assert view.clock.timers == 0
    view.send("sight", visible=True)
    assert len(view.snapshot["shown"]["dots"]) == 2
    view.widget.close()
    assert view.clock.timers == 0


def test_no_name_reaches_the_browser_until_it_is_asked_for(folder):
    (folder / "Eberhard.csv").write_text("not results")
    view = View(lab.pool(folder).live)
    view.send("match", on=True)
    view.send("reveal", on=True)
    sent = (json.dumps(view.snapshots) + str(view.widget._repr_mimebundle_())).lower()
    assert not [name for name in [*NAMES, "Eberhard"] if name.lower() in sent]
    assert view.snapshot["problemCount"] == 1
    view.send("names", on=True)
    assert {entry["name"] for entry in view.snapshot["shown"]["ranking"]} == set(NAMES)
    assert "Eberhard.csv" in str(view.snapshot["notes"][0])


def test_each_treatments_theory_waits_for_its_own_click(folder):
    view = View(lab.pool(folder).live)
    view.send("match", on=True)
    assert (view.snapshot["shown"]["curve"], view.snapshot["shown"]["match"]["theory"]) == (None, None)
    view.send("reveal", on=True)
    assert view.snapshot["shown"]["curve"][-1] == [100, 75]
    match = view.snapshot["shown"]["match"]
    assert match["revenue"] / match["theory"] == pytest.approx(0.8 / 0.75, abs=0.01)
    view.send("choose", group=view.snapshot["groups"][1]["key"])
    assert (view.snapshot["shown"]["curve"], view.snapshot["shown"]["obstacle"]) == (None, "open")


def test_a_folder_that_goes_away_leaves_the_chart_standing(folder):
    view = View(lab.pool(folder).live)
    shutil.rmtree(folder)
    view.send("refresh")
    assert view.snapshot["cause"]["key"] == "cause.missing"
    assert view.snapshot["shown"]["students"] == 4


def test_a_pool_as_a_cells_result_is_the_lecture_view(folder):
    data, _ = lab.pool(folder)._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in data
    assert "Students: 4. Rounds: 16." in data["text/html"]


def test_the_view_waits_for_its_folder_and_a_cell_says_that_it_is_missing():
    pool = lab.pool("week-3")
    view = View(pool.live)
    assert (view.snapshot["awaited"], view.snapshot["cause"]) == ("week-3", None)
    assert "waiting for 'week-3'" in repr(pool) and "no folder" in pool.problems[0]
    for use in (lambda: pool.frame, pool.plot, pool.match, pool.risk_aversion, lambda: pool.save("all.csv")):
        with pytest.raises(FileNotFoundError, match=r"no folder or file 'week-3'\. Check the path"):
            use()
    Student("first-price", save_to="week-3").play(rounds=1)
    view.clock.advance(60 * REFRESH)
    assert (view.snapshot["awaited"], view.snapshot["shown"]["rounds"], len(pool.frame)) == (None, 1, 1)


def test_a_pool_follows_an_experiment_and_counts_it_and_its_file_once(folder):
    student = Student("first-price", save_to=folder)
    (folder.parent / "notes.csv").write_text("not results")
    view = View(lab.pool([student.widget, folder, "notes.csv"]).live)
    student.play(rounds=2)
    view.send("refresh")
    view.send("names", on=True)
    assert (view.snapshot["shown"]["students"], view.snapshot["shown"]["rounds"]) == (5, 10)
    assert [note["facts"]["file"] for note in view.snapshot["notes"]] == ["notes.csv"]


@pytest.mark.parametrize(("source", "message"), [([], r"not \[\]"), (["a", 3], "not 3"), (None, "not None")])
def test_what_is_no_source_is_named(source, message):
    with pytest.raises(TypeError, match=message):
        lab.pool(source)
