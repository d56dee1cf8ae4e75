"""One mistyped bid must not spoil the class's picture."""

import io

import openpyxl
import pandas as pd
import pytest

from modernart_widget import lab
from modernart_widget.classroom.lecture import REFRESH
from tests.classroom.experiment.playing import Student, View
from tests.classroom.files import hand_in, sealed


@pytest.fixture
def folder(tmp_path):
    """Ada meant 65.5."""
    (tmp_path / "class").mkdir()
    ada = sealed("Ada", (80, 655), (40, 20), (60, 30))
    ada[0] = ada[0]._replace(won=True, price=655, profit=-575)
    return hand_in(tmp_path / "class", ada, sealed("Ben", (90, 45), (20, 10), (50, 25)))


def stray(view):
    return max(view.snapshot["shown"]["dots"], key=lambda dot: dot["y"])


def test_a_click_sets_a_bid_aside_for_good_and_a_second_brings_it_back(folder):
    files = {path: path.read_bytes() for path in folder.iterdir()}
    view = View(lab.pool(folder).live)
    view.send("set-aside", dot=stray(view)["id"], on=True)
    later = View(lab.pool(folder).live)
    later.send("names", on=True)
    shown = later.snapshot["shown"]
    assert (stray(later)["aside"], shown["rounds"], shown["profit"]) == (True, 5, 0)
    assert [each["profit"] for each in shown["ranking"]] == [0, 0]
    later.send("set-aside", dot=stray(later)["id"], on=False)
    view.clock.advance(60 * REFRESH)
    assert view.snapshot["shown"]["profit"] == pytest.approx(-575 / 6)
    assert {path: path.read_bytes() for path in folder.iterdir()} == files


def test_from_a_cell_it_leaves_every_result_but_the_frame(folder):
    pool = lab.pool(folder)
    pool.set_aside(pool.frame.query("bid > 200"))
    assert list(pool.frame.set_aside) == [True] + [False] * 5
    assert (len(pool.match()), pool.match().revenue.max() < 100) == (2, True)
    assert pool.risk_aversion().frame.overbids.sum() == 0
    assert "1 set aside" in pool.plot().axes[0].texts[0].get_text()
    pool.set_aside(pool.frame.iloc[0], undo=True)
    assert "set_aside" not in pool.frame


def test_a_saved_class_takes_its_marks_to_another_account(folder, monkeypatch):
    pool = lab.pool(folder)
    pool.set_aside(pool.frame.query("bid > 200"))
    pool.save(saved := folder.parent / "all.csv")
    marked = pool.frame
    monkeypatch.setenv("JUPYTERHUB_USER", "colleague")
    assert "set_aside" not in lab.pool(folder).frame
    both = lab.pool([folder, saved])
    pd.testing.assert_frame_equal(both.frame, marked)
    both.set_aside(marked, undo=True)
    assert "set_aside" not in both.frame


def test_a_bid_in_an_outside_table_can_be_set_aside_too(tmp_path, monkeypatch):
    table = pd.DataFrame({"name": ["Ada", "Ben"], "value": [80, 60], "bid": [655, 30]})
    terms = {"format": "first-price", "market": lab.PrivateValues(2)}
    pool = lab.pool(table, **terms)
    pool.set_aside(pool.frame.query("bid > 200"))
    pool.save(tmp_path / "all.csv")
    monkeypatch.setenv("JUPYTERHUB_USER", "colleague")
    assert list(lab.pool(tmp_path / "all.csv", **terms).frame.set_aside) == [True, False]


def test_a_treatment_with_nothing_left_still_has_its_dots_to_click(folder):
    pool = lab.pool(folder)
    pool.set_aside(pool.frame)
    view = View(pool.live)
    view.send("reveal", on=True)
    assert (len(view.snapshot["shown"]["dots"]), view.snapshot["shown"]["profit"]) == (6, None)
    assert len(pool.plot().axes) == 1


def test_what_names_no_round_is_refused(folder):
    pool = lab.pool(folder)
    with pytest.raises(TypeError, match=r"not a mask.*: pool\.set_aside\(pool\.frame\.query"):
        pool.set_aside(pool.frame.bid > 200)
    with pytest.raises(ValueError, match="no rounds with name Cleo, round 1"):
        pool.set_aside(pd.DataFrame({"name": ["Ada", "Cleo"], "round": 1}))
    assert "set_aside" not in pool.frame


def test_a_mark_that_cannot_be_saved_is_refused_with_the_cause(folder, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(folder / "0.csv"))
    view = View(lab.pool(folder).live)
    refusal = view.send("set-aside", dot=stray(view)["id"], on=True)["refused"]
    assert (refusal["cause"]["key"], "aside" in stray(view)) == ("cause.not-a-folder", False)


def test_the_figures_axes_stay_on_the_class(folder):
    (axes,) = lab.pool(folder).plot().axes
    assert axes.get_ylim()[1] < 100
    assert "off the chart: 655" in axes.get_legend_handles_labels()[1]


def test_no_frame_exports_a_name_as_a_formula():
    students = [
        Student("first-price", lab.PrivateValues(2), name=name).play().widget for name in ("=1+1", "+B")
    ]
    pool = lab.pool(students)
    table = lab.pool(pool.frame, "first-price", lab.PrivateValues(2))
    for frame in (students[0].results, pool.frame, pool.match(), pool.risk_aversion().frame, table.frame):
        assert "=1+1" in frame.to_csv() and ",=1+1" not in frame.to_csv().replace("\n", ",")
        frame.to_excel(data := io.BytesIO())
        assert "f" not in {cell.data_type for row in openpyxl.load_workbook(data).active for cell in row}
