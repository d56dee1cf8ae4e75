import re
from pathlib import Path

import pandas as pd
import pytest

import modernart_widget as ma
from modernart_widget.arena.grading.grades import Grades
from modernart_widget.arena.grading.marking import Mark
from modernart_widget.arena.grading.privacy import path_remover
from modernart_widget.arena.grading.terms import Terms, opponents
from modernart_widget.sandbox.pickling import PickledBot, SubmittedBot


def grades_of(*names):
    terms = Terms(opponents(ma.bots.Dealer), 8, ma.Rules("classic"), 0, 4, {})
    return Grades([Mark(name, "", "", "", None, ()) for name in names], terms, Path("handed-in").absolute())


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("[!.]*") if path.is_file()}


def test_every_name_gets_a_file_of_its_own_that_any_disk_takes(tmp_path):
    names = [
        "Ada",
        "ada",
        "ada-2",
        "Zoë",
        "Zoe\u0308",
        "a/b",
        "a\\b",
        "../x",
        "..",
        "NUL",
        "con.x",
        "語" * 100,
    ]
    grades = grades_of(*names, "a\nb?")
    grades.save(tmp_path)
    pages = list(pd.read_csv(tmp_path / "grades.csv").page)
    assert files_in(tmp_path) == {"grades.csv", *pages} and len({page.lower() for page in pages}) == 13
    assert not [page for page in pages if re.search(r"(?i)[\\/?\n\u0308]|^(nul|con)?\.", page)]
    assert [(tmp_path / page).read_text("utf-8") for page in pages[:-1]] == list(map(grades.feedback, names))


def test_saving_again_leaves_no_stale_page_and_loses_nothing_of_the_users(tmp_path):
    (tmp_path / "Dan.html").write_text("mine")
    grades_of("Ada", "Ben", "Cleo").save(tmp_path)
    for name in ("Cleo.html", "grades.csv", "notes.html"):
        (tmp_path / name).write_text("mine")
    with pytest.warns(UserWarning, match="You had edited Cleo.html and grades.csv"):
        grades_of("Ada", "Dan").save(tmp_path)
    mine = {
        "Dan.html",
        "notes.html",
        *(f"edited-before-regrading/{n}.old" for n in ("Cleo.html", "grades.csv")),
    }
    assert files_in(tmp_path) == {"grades.csv", "Ada.html", "Dan-2.html", *mine}
    assert {(tmp_path / name).read_text() for name in mine} == {"mine"}


def test_a_table_of_the_users_own_stays(tmp_path):
    (tmp_path / "grades.csv").write_text("mine")
    with pytest.warns(UserWarning, match="the table is grades-2.csv"):
        grades_of("Ada").save(tmp_path)
    assert (tmp_path / "grades.csv").read_text() == "mine"
    with pytest.raises(NotADirectoryError, match="Give a folder"):
        grades_of("Ada").save(tmp_path / "grades.csv")


def test_only_this_machines_folders_are_taken_out_of_a_message():
    remove = path_remover(Path("/srv/Prof X/class"))
    assert remove("No file '/srv/Prof X/class/Ben/a.csv', 1/2") == "No file '…/a.csv', 1/2"
    assert remove(r"No file '\\srv\\prof x\\class\\a.csv'") == "No file '…/a.csv'"
    assert remove("No file '/Users/ada/tmp/a.csv'") == "No file '/Users/ada/tmp/a.csv'"


def test_a_classmate_in_the_panel_stays_nameless():
    panel = opponents([ma.bots.Dealer, SubmittedBot("Ben", PickledBot(b"", {}, handed_in=True))])
    assert panel == (("Dealer", "a bot of the instructor's choice"), None)
    assert opponents([ma.bots.Dealer, ma.bots.Cautious]).code == "[ma.bots.Dealer, ma.bots.Cautious]"
