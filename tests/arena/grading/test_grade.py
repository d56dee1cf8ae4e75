"""One mock class is graded once, and looked at from every side."""

import csv
import html
import math
import os
import re
import tempfile
from pathlib import Path

import pytest

import modernart_widget as ma
from modernart_widget.arena.grading import running
from modernart_widget.arena.tournaments.dispatching import Dispatcher
from tests.arena.field import SHORT, workers_under
from tests.arena.grading.handed_in import lesson, write

MARKUP = "=1+1 <img src=x> $x$"
OWN = "import os\nos.environ['RAN_HERE'] = '1'\ndef bot(view):\n    return 0.8 * view.lot_value\n"
CLASS = {
    "Zoë/entry.py": OWN,
    "Quentin/mine.py": "# All my own work\n" + OWN.replace("0.8 * view.lot_value", "(\n  .8*view.lot_value)"),
    "Dealer/entry.py": (
        "import modernart_widget as ma\nclass Mine(ma.Bot):\n"
        "    def choose_limit(self, view): return 30\n    def chose_offer(self, view): return view.hand[0]\n"
        "bot = Mine()\nclass Mine(ma.Bot):\n    def choose_limit(self, view): return 30_000\n"
    ),
    "Gustav/entry.py": (
        "import os\ndef bot(view):\n    if view.decision == 'price':\n"
        "        raise ValueError('<script> ' + os.path.abspath('prices.txt'))\n"
        "    return SHARE * view.lot_value\nSHARE = 0.6 + int.from_bytes(os.urandom(4)) / 1e11\n"
    ),
    "Kimiko/entry.py": "import math\ndef bot(view):\n    return math.sqrt(-1)\n",
    "Rashid/entry.py": (
        "import random, modernart_widget as ma\ndice = random.SystemRandom()\nclass Mine(ma.Bot):\n"
        "    def choose_limit(self, view): return dice.random() * view.lot_value\n"
    ),
    "Ulrike/lesson8.ipynb": lesson(("games_needed = ...", "games_needed = 1801")),
    f"{MARKUP}/entry.py": "from modernart_widget import Bott\n",
}
OPTIONS = {"games": 8, "rules": SHORT, "seed": 7, "progress": False}
pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def handed_in(tmp_path_factory):
    return write(tmp_path_factory.mktemp("handed-in"), CLASS)


@pytest.fixture(scope="module")
def grades(handed_in):
    return ma.grade(handed_in, **OPTIONS)


def words(page):
    return html.unescape(re.sub(r"<[^>]*>", "", page))


def test_every_student_has_one_row_and_only_a_bot_that_played_has_a_score(grades):
    table = grades.table
    assert list(table.index) == [MARKUP, "Dealer", "Gustav", "Kimiko", "Quentin", "Rashid", "Ulrike", "Zoë"]
    assert list(table.index[table.score.isna()]) == [MARKUP, "Kimiko"]
    scored = table.dropna()
    assert ((scored.low <= scored.score) & (scored.score <= scored.high) & (scored.games == 8)).all()
    assert table.remarks[MARKUP].startswith("Not loaded, because") and "Bott" in table.remarks[MARKUP]
    assert table.remarks["Kimiko"].startswith("Withdrawn, because") and "line 3" in table.remarks["Kimiko"]
    assert "RAN_HERE" not in os.environ and not workers_under()


def test_the_remarks_say_what_is_wrong_and_with_whom(grades):
    remarks = grades.table.remarks
    assert "Did you mean choose_offer?" in remarks["Dealer"] and "30_000, not 30" in remarks["Dealer"]
    assert [name for name, said in remarks.items() if "handout" in said] == ["Ulrike"]
    assert [name for name, said in remarks.items() if "identical" in said] == ["Quentin", "Zoë"]
    assert [name for name, said in remarks.items() if "not reproducible" in said] == ["Gustav", "Rashid"]
    assert [name for name, said in remarks.items() if "each run of its file" in said] == ["Gustav"]
    assert [name for name in remarks.index if "may differ" in grades.feedback(name)] == ["Gustav", "Rashid"]
    assert not [said for said in remarks if "built-in" in said]
    assert "Quentin" in remarks["Zoë"] and "Zoë" in remarks["Quentin"]
    assert all(said in words(grades.table._repr_html_()) for said in remarks)


def test_a_bot_that_raises_now_and_then_is_scored_and_told_where(grades):
    row, page = grades.table.loc["Gustav"], words(grades.feedback("Gustav"))
    assert not math.isnan(row.score) and "naming a fixed price in round 1" in row.remarks
    assert "entry.py, line 4: ValueError" in row.remarks
    assert page.count("raise ValueError(") == 1 and "to name a price" in page


def test_an_opponent_that_fails_now_and_then_is_reported(handed_in):
    def shaky(view):
        return 9_000 / (view.decision != "price")

    with pytest.warns(UserWarning, match="(?s)shaky, in against=.*ZeroDivisionError"):
        grades = ma.grade(handed_in / "Zoë/entry.py", against=shaky, **OPTIONS)
    assert grades.table.score.notna().all() and "against=opponents" in grades.feedback("entry")


def test_the_student_was_told_the_same_beforehand(grades, handed_in):
    checkup = ma.check_submission(handed_in / "Dealer/entry.py")
    outdated, *slips = (problem.message for problem in checkup.problems)
    assert not checkup.ok and "earlier version" in outdated
    assert " ".join([*slips, outdated]) == grades.table.remarks["Dealer"]


def test_a_page_names_no_classmate_and_no_folder_and_needs_no_other_file(grades, handed_in):
    names = set(grades.table.index)
    for name in names:
        page = grades.feedback(name)
        shown = words(page) + repr(page)
        assert {other for other in names - {"Dealer"} if other in shown} == {name} - {"Dealer"}
        folders = (handed_in, Path(tempfile.gettempdir()), Path(ma.__file__).parent)
        assert not [folder for folder in folders if f"{folder}{os.sep}" in shown]
        assert page._repr_html_() in page and not re.search(r'<script|<link|src=(?!"data:|x&gt;)', page)
    assert "identical to that of another submission" in grades.feedback("Zoë")
    assert "prices.txt" in grades.feedback("Gustav") and "<img src=x>" not in grades._repr_html_()


def test_the_call_on_a_page_repeats_the_score_alone(grades, handed_in, monkeypatch):
    row, page = grades.table.loc["Zoë"], words(grades.feedback("Zoë"))
    assert f"Score: {row.score:.1%}" in page and f"between {row.low:.1%} and {row.high:.1%}" in page
    monkeypatch.chdir(handed_in / "Zoë")
    (alone,) = eval(re.search(r"ma\.grade\(.*\)", page)[0]).table.itertuples()
    assert (alone.score, alone.mean_money, alone.remarks) == (row.score, row.mean_money, "")


@pytest.mark.parametrize(("name", "hint"), [("zoe", "'Zoë'"), ("Quintin", "'Quentin'"), (3, "table.index")])
def test_an_unknown_name_gets_a_hint(grades, name, hint):
    with pytest.raises(KeyError, match=hint):
        grades.feedback(name)


def test_the_saved_table_names_each_page_and_runs_no_formula(grades, tmp_path):
    grades.save(tmp_path / "new")
    sheet = (tmp_path / "new/grades.csv").read_text("utf-8")
    assert sheet.startswith("\ufeffstudent,score,low,high")
    rows = {row["student"]: row for row in csv.DictReader(sheet[1:].splitlines())}
    assert rows[f"'{MARKUP}"]["score"] == "" and float(rows["Zoë"]["score"]) == grades.table.score["Zoë"]
    pages = [(tmp_path / "new" / row["page"]).read_text("utf-8") for row in rows.values()]
    assert pages == [grades.feedback(name) for name in grades.table.index]


def test_a_class_in_which_nothing_loads_has_its_rows_and_pages(tmp_path):
    grades = ma.grade(write(tmp_path / "in", {"Ada/essay.pdf": "x", "Ben/a.py": ""}), **OPTIONS)
    assert list(grades.table.index) == ["Ada", "Ben"] and grades.table.score.isna().all()
    with pytest.warns(UserWarning, match="among the submissions"):
        grades.save(tmp_path / "in/grades")
    assert "No score" in (tmp_path / "in/grades/Ada.html").read_text("utf-8")


def test_an_interrupt_gives_no_grades(handed_in, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    def interrupt_the_games(submissions, *_):
        monkeypatch.setattr(Dispatcher, "_collect", interrupt)
        return []

    monkeypatch.setattr(running, "_review_all", interrupt_the_games)
    with pytest.raises(KeyboardInterrupt):
        ma.grade(handed_in / "Zoë/entry.py", **OPTIONS)
    assert not workers_under()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"workers": 0}, "in your kernel"),
        ({"games": 0}, "games must be"),
        ({"rules": "clasic"}, "Did you mean 'classic'"),
        ({"against": []}, "against is empty"),
        ({"against": {"Broken": lambda view: 1 / 0}}, "(?s)Broken.*ZeroDivisionError"),
    ],
)
def test_a_bad_option_is_refused_before_anything_loads(options, message):
    with pytest.raises(ValueError, match=message):
        ma.grade("no such folder", **OPTIONS | options)
