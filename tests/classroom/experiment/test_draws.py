"""No student meets the same draws twice, and no round that was played is lost."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from scipy import stats

from modernart_widget import lab
from modernart_widget.classroom.experiment import legacy
from modernart_widget.classroom.experiment.sale import Sale
from modernart_widget.classroom.experiment.store import file_name
from modernart_widget.classroom.results.reading import read
from modernart_widget.classroom.results.record import new_run, to_csv
from tests.classroom.experiment.playing import Student
from tests.classroom.files import ROWS, hand_in, renamed

RELEASED = Path(__file__).parents[2] / "released"
TWO_PARTS = ["first-price", "second-price"]


def test_more_rounds_carry_on_in_each_treatment(tmp_path):
    first = Student(TWO_PARTS, rounds=2, save_to=tmp_path).play(lambda value: 0).widget.results
    student = Student(TWO_PARTS, rounds=3, save_to=tmp_path)
    assert student.widget.results.equals(first)
    assert [student.snapshot[part] for part in ("phase", "treatment", "round")] == ["rules", 1, 3]
    student.play(rounds=1).send("next")
    assert [student.snapshot[part] for part in ("phase", "treatment", "round")] == ["rules", 2, 3]
    results = student.play().widget.results
    assert list(results.bid > 0) == [False, False, True] * 2
    assert (results.signal.is_unique, results.equilibrium_bid.notna().all()) == (True, True)
    pool = lab.pool(tmp_path)
    assert (len(pool.frame), pool.problems) == (6, [])


def test_fewer_rounds_lose_none_and_end_in_the_debrief(tmp_path):
    Student("first-price", rounds=5, save_to=tmp_path).play(rounds=3)
    student = Student("first-price", rounds=2, save_to=tmp_path)
    assert (student.phase, len(student.snapshot["debrief"][0]["dots"])) == ("debrief", 3)
    assert "3 of 3 rounds" in repr(student.widget)
    assert lab.pool(tmp_path).frame.equilibrium_bid.count() == 3
    assert Student("first-price", rounds=5, save_to=tmp_path).snapshot["round"] == 4


def test_whatever_starts_a_fresh_go_deals_other_draws():
    calls = [
        ("first-price", {}),
        ("second-price", {}),
        (TWO_PARTS, {}),
        ("first-price", {"reserve": 5}),
        ("first-price", {"market": lab.PrivateValues(5)}),
        ("first-price", {"robots": lambda value: 0.5 * value}),
        ("first-price", {"robots": lambda value: 0.6 * value}),
    ]
    assert len({Student(format, **terms).deal().sale["signal"] for format, terms in calls}) == len(calls)


@pytest.mark.parametrize("rounds", [1, 3])
def test_a_run_of_version_1_is_found_under_another_number_of_rounds(rounds, tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTERHUB_USER", "ada")
    folder = shutil.copytree(RELEASED / "experiment-1", tmp_path / "class")
    formats = ["first-price", "english", "once-around", "dutch", "all-pay", "posted-price", "second-price"]
    terms = {"market": lab.PrivateValues(3), "seed": 5, "save_to": folder, "rounds": rounds}
    Student(formats, name="Ada Lovelace", **terms).play(rounds=2)
    (file,) = folder.iterdir()
    then = read((RELEASED / "experiment-1-finished.csv").read_bytes())
    dealt = {(row.treatment, row.round): row.signal for row in then}
    rows = [row for row in read(file.read_bytes()) if row.round < 3]
    assert len(rows) == (5 if rounds == 1 else 4)
    assert [row.signal for row in rows] == [dealt[row.treatment, row.round] for row in rows]
    assert Student(formats, name="Ben", **terms).snapshot["ledger"] == []


def begin_in_version_1(market, folder, reserve=0):
    plan = Student("second-price", market, reserve=reserve).widget._host.plan
    plan = replace(plan, treatments=(legacy._as_rounded(plan.treatments[0], 1),))
    plan = replace(plan, old_id=next(legacy._ids(plan, other_lengths=False)))
    sale = Sale(plan, "Ada", 1, 1)
    (folder / file_name(plan, "Ada")).write_bytes(to_csv([sale.row(0, sale.end(0), new_run("Ada"))]).encode())


def test_a_run_of_version_1_is_not_taken_for_that_of_another_histogram(tmp_path):
    low, high = (
        lab.PrivateValues(4, stats.rv_histogram((counts, [0, 50, 100]))) for counts in ([9, 1], [1, 9])
    )
    begin_in_version_1(low, tmp_path)
    assert [len(Student("second-price", each, save_to=tmp_path).widget.results) for each in (low, high)] == [
        1,
        0,
    ]


@pytest.mark.parametrize(("then", "given"), [(2.3, 2.348), (2.4, 2.352)])
def test_a_run_of_version_1_keeps_its_steps_and_its_rounded_reserve(then, given, tmp_path):
    market = lab.PrivateValues(4, stats.pareto(1.1))
    begin_in_version_1(market, tmp_path, then)
    students = (
        Student("second-price", market, reserve=given, save_to=tmp_path, name=name) for name in ("Ada", "Ben")
    )
    shown = [student.snapshot["treatments"][0] for student in students]
    assert [(terms["step"], terms["reserve"]) for terms in shown] == [(5, then), (0.1, 2.35)]


def test_the_pool_remarks_on_draws_that_version_1_dealt_twice(tmp_path):
    again = [
        row._replace(experiment="other", format="second-price", bid=0, won=False, profit=0) for row in ROWS
    ]
    hand_in(tmp_path, renamed("Ada", ROWS[:2]), renamed("ada", again[:2]), renamed("Ben", again[:2]))
    (problem,) = lab.pool(tmp_path).problems
    assert ("met the draws of" in problem, "rounds: 2" in problem, "Ben" in problem) == (True, True, False)


def test_one_value_that_comes_again_by_chance_gets_no_remark(tmp_path):
    other = ROWS[0]._replace(experiment="other", best_rival=80, price=80)
    assert lab.pool(hand_in(tmp_path, renamed("Ada", ROWS[:2]), renamed("Ada", [other]))).problems == []
