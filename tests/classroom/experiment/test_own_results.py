"""Version 2 of the results file, which a format of one's own needs."""

import io

import pandas as pd
import pytest

from modernart_widget import lab
from modernart_widget.classroom.results.reading import read
from modernart_widget.classroom.results.record import to_csv
from modernart_widget.classroom.results.sheets import Unreadable
from tests.classroom.experiment.playing import Student

pytestmark = pytest.mark.usefixtures("unsolved")


def mixed(name="Two $lots, 1/3", **options):
    own = lab.Sealed(lambda bids: [-bids[3] / 7, 2, -1], prizes=[1, 1 / 3, 0.25], name=name)
    return Student(["all-pay", own, {"format": "second-price"}], robots="naive", **options)


def changed(column, cell):
    frame = pd.read_csv(io.StringIO(mixed().play().csv), dtype=str)
    frame.loc[3, column] = cell
    return frame.to_csv(index=False).encode()


def test_every_row_has_its_prize_and_payment_once_one_needs_them():
    student = mixed()
    assert student.play(rounds=3).csv.splitlines()[0].endswith(",run,version")
    frame = pd.read_csv(io.StringIO(student.play().csv))
    assert list(frame)[-6:] == ["run", "prize", "payment", "rule", "approximate", "version"]
    assert (set(frame.version), list(frame.rule.notna())) == ({2}, [False] * 3 + [True] * 3 + [False] * 3)
    for table in (frame, student.widget.results):
        assert list(table.prize * table.value - table.payment) == pytest.approx(list(table.profit), abs=5e-4)


@pytest.mark.parametrize("name", ["=1+1", "3rd", "'quoted", "NaN", 'Größe, "x"; $y$', "first-price"])
def test_a_formats_name_stays_text_and_the_rows_come_back_as_they_were(name):
    student = mixed(name).play()
    assert read(student.csv.encode()) == student.widget._host.rows
    assert pd.read_csv(io.StringIO(student.csv)).format[3][0] not in "=3N"


def test_an_experiment_resumes_across_the_two_versions(tmp_path):
    for rounds in (2, 2, 3):
        mixed(save_to=tmp_path).play(rounds=rounds)
    student = mixed(save_to=tmp_path).play()
    pd.testing.assert_frame_equal(student.widget.results, mixed().play().widget.results)
    (file,) = tmp_path.glob("*.csv")
    assert file.read_bytes() == student.csv.encode()


def test_a_german_spreadsheet_with_more_columns_reads_the_same():
    text = mixed().play().csv
    frame = pd.read_csv(io.StringIO(text)).astype({"approximate": bool}).assign(group=1)
    assert to_csv(read(frame.to_csv(sep=";", decimal=",").encode())) == text


@pytest.mark.parametrize(
    ("column", "cell", "message"),
    [
        ("payment", "99", "the other columns make it"),
        ("payment", "", "payment is empty"),
        ("bid", "", "bid is empty"),
        ("prize", "-1", "below 0"),
        ("rule", "12", "a string of letters"),
        ("rule", "", "which the lab does not know"),
        ("approximate", "roughly", "approximate is 'roughly', not 1 or 0"),
    ],
)
def test_a_changed_cell_is_named(column, cell, message):
    with pytest.raises(Unreadable, match=f"in row 5, .*{message}"):
        read(changed(column, cell))
