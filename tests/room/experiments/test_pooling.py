"""The rounds of a room in the results file, and in `lab.pool`."""

import io
import math

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from modernart_widget import lab
from modernart_widget.classroom.pool.groups import grouped
from modernart_widget.classroom.results.reading import read
from modernart_widget.classroom.results.record import new_run, to_csv, to_frame
from modernart_widget.classroom.results.sheets import Unreadable
from modernart_widget.lab.equilibria import for_buyers, priced
from modernart_widget.lab.formats import auction_of
from tests.classroom.experiment.playing import Student, View
from tests.classroom.files import ROWS, VERSION_1, grid, hand_in, joined
from tests.room.experiments.classes import Class

VALUES = lab.PrivateValues(3)
UNLIKE = lab.PrivateValues(2, [stats.uniform(0, 100), stats.uniform(0, 60)])


class Live:
    def __init__(self, rows):
        self.rows = rows

    def _pooled_rows(self):
        return self.rows


@pytest.fixture
def rows(hall):
    """Of three students, the last sleeps through both rounds."""
    lecture = Class(hall, 3, "first-price", VALUES)
    return lecture.play(students=lecture.students[:2]).hosted.rows()


@pytest.mark.parametrize(
    ("format", "market", "terms", "panels"),
    [
        ("dutch", VALUES, {}, 1),
        ("posted-price", VALUES, {}, 1),
        ("second-price", lab.CommonValue(3), {}, 1),
        ("discriminatory", VALUES, {"units": 2}, 1),
        ("sequential-first-price", VALUES, {"units": 2}, 2),
        ("sequential-second-price", lab.PrivateCosts(3), {"units": 2, "reserve": 100}, 2),
        ("first-price", lab.PrivateCosts(3), {"reserve": 50}, 1),
        ("uniform-price", lab.PrivateValues(2, demand=2), {"units": 2}, 2),
        ("first-price", UNLIKE, {}, 2),
        (lab.optimal_auction(UNLIKE), UNLIKE, {}, 2),
    ],
    ids=lambda it: str(it)[:24],
)
def test_equilibrium_bids_come_back_from_a_file_and_lie_on_their_own_curve(
    hall, tmp_path, format, market, terms, panels
):
    lecture = Class(hall, 2 * market.bidders, format, market, **terms)
    price = lecture.projector["treatments"][0]["price"]
    rows = lecture.play(for_buyers(priced(auction_of(format, market, price=price, **terms)))).hosted.rows()
    assert read(to_csv(rows).encode()) == rows
    pool = lab.pool(Live(rows))
    pool.save(tmp_path / "all.csv")
    pd.testing.assert_frame_equal(lab.pool(tmp_path / "all.csv").frame, pool.frame)
    groups = grouped(rows)
    assert len({str(group.setting) for group in groups}) == len(groups) == panels
    for group in groups:
        signals, bids = np.array([(row.signal, row.bid) for row in group.drawn if row.bid is not None]).T
        assert np.interp(signals, *group.curve().T) == pytest.approx(
            bids, abs=1.1 if format == "dutch" else 0.2
        )
    view = View(pool.live)
    view.send("reveal", on=True)
    assert (len(view.snapshot["groups"]), bool(view.snapshot["shown"]["curve"])) == (panels, True)
    with pytest.warns(UserWarning, match="against each other already|do not hold the rule"):
        assert pool.match().empty


def test_solo_rounds_and_a_rooms_share_a_frame_but_no_chart(rows):
    pool = lab.pool([Live(rows), Student("first-price", VALUES).play().widget])
    frame = pool.frame.set_index("name").sort_index()
    assert (frame.group["Ada"].isna().all(), set(frame.robot_rivals["Ada"])) == (True, {2})
    assert list(map(str, frame.dtypes[["group", "robot_rivals", "efficient"]])) == [
        "Int64",
        "int64",
        "boolean",
    ]
    assert to_frame([], live=True).dtypes.equals(to_frame(rows).dtypes)
    assert {
        axes.get_title().strip(): len(axes.collections[0].get_offsets()) for axes in pool.plot().axes
    } == {
        "First-price, 3 bidders": 3,
        "First-price, 3 bidders in a room": 4,
    }


def test_an_absent_student_is_in_the_frame_and_in_no_mean(rows):
    pool = lab.pool(Live(rows))
    shown = View(pool.live).snapshot["shown"]
    assert (pool.frame.absent.sum(), shown["students"], len(shown["dots"])) == (2, 2, 4)
    assert shown["profit"] == pytest.approx(pool.frame.profit.sum() / 4)


def test_risk_aversion_is_fitted_against_classmates_and_warns_of_robots(rows):
    with pytest.warns(UserWarning, match="50% of the rivals were robots"):
        fit = lab.pool(Live(rows)).risk_aversion()
    assert (fit.rho, len(fit.frame)) == (pytest.approx(-1, abs=0.05), 2)  # 2 / (3 − ρ) is a half


@pytest.mark.parametrize(("in_room", "in_file"), [(True, False), (False, True)])
def test_a_download_counts_once_and_the_rooms_name_and_mark_win(rows, tmp_path, in_room, in_file):
    own = [row for row in rows if row.name == "S0"]
    run = new_run("Old name")[:5] + own[0].run[5:]
    hand_in(tmp_path, [row._replace(name="Old name", run=run, set_aside=in_file) for row in own])
    pool = lab.pool([tmp_path, Live([row._replace(set_aside=in_room) for row in rows])])
    assert (pool.problems, set(pool.frame.name), list(pool.frame.set_aside)) == (
        [],
        {"S0", "S1", "S2"},
        [in_room] * 6,
    )


def test_a_latecomers_rounds_need_no_remark(rows, tmp_path):
    assert lab.pool(hand_in(tmp_path, [row._replace(round=3 * row.round) for row in rows])).problems == []


@pytest.mark.parametrize(
    ("column", "cell", "message"),
    [
        ("payment", 999, "the other columns make it"),
        ("prize", None, "prize is empty"),
        ("bid", None, "bid is empty"),
        ("bid", math.inf, "bid is 'inf', not a number"),
        ("absent", "perhaps", "not 1 or 0"),
        ("group", 1.5, "not a small whole number"),
    ],
)
def test_a_changed_cell_is_named(rows, column, cell, message):
    frame = pd.read_csv(io.StringIO(to_csv(row for row in rows if not row.absent)), dtype=object)
    frame.loc[0, column] = cell
    with pytest.raises(Unreadable, match=f"in row 2, .*{message}"):
        read(frame.to_csv(index=False).encode())


def test_a_file_without_its_groups_is_not_taken_for_one_against_robots(rows):
    frame = pd.read_csv(io.StringIO(to_csv(rows)))
    with pytest.raises(Unreadable, match="no column 'group'"):
        read(frame.drop(columns="group").to_csv().encode())
    with pytest.raises(Unreadable, match="group is empty"):
        read(frame.assign(group=None).query("absent == 1").to_csv().encode())


def test_a_tutors_columns_in_version_1_are_not_taken_for_those_of_a_room():
    header, *lines = grid(VERSION_1.decode())
    added = [[*header, "group", "absent", "set_aside"], *([*line, "B", "no", "x"] for line in lines)]
    assert read(joined(added).encode()) == ROWS


def test_the_chart_stands_when_the_rooms_process_has_stopped(rows):
    def stopped():
        raise RuntimeError("The room's process has stopped.")

    view = View(lab.pool(live := Live(rows)).live)
    live._pooled_rows = stopped
    view.send("refresh")
    assert (view.snapshot["cause"]["key"], view.snapshot["shown"]["rounds"]) == ("cause.room-stopped", 4)
