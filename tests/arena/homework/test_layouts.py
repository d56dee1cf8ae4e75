"""Who handed in what. No code is run."""

import json
import os
from pathlib import PurePosixPath

import pytest

import modernart_widget as ma
from modernart_widget._files import listing
from modernart_widget.arena.homework.collecting import folders
from modernart_widget.arena.homework.collecting.scripts import ranked_scripts
from modernart_widget.arena.homework.collecting.students import find_students, one_student
from modernart_widget.arena.homework.running.commands import stays_in_folder
from tests.arena.homework.handing_in import load, notebook, write, zipped

BOT = "def bot(view): return 1\n"
NB = notebook(BOT)
MONDAY, FRIDAY = "attempt_2031-03-03-09-00-00", "attempt_2031-03-07-23-59-01"
GRADESCOPE = """---
submission_1:
  :submitters:
  - :name: Zoë Müller
    :sid: '007'
  :created_at: !ruby/object:ActiveSupport::TimeWithZone 2031-03-03 09:00:00.000000000 Z
  :history:
  - :id: 0
submission_2:
  :submitters:
  - :name: Ben
    :email: ben@example.org
  - :name: "No"
submission_3:
  :submitters:
  - :name: Ben
    :sid: 12
"""
# For each download, what is in it, and each student's files.
DOWNLOADS = {
    "folders": (
        {"Ada/a.ipynb.json": NB, "Ben/try1.py": BOT, "Ben/try2.py": BOT, "Cleo/a.png": "", "Dan/.x": ""}
        | {"task.pdf": ""},
        {"Ada": ["a.ipynb.json"], "Ben": ["try1.py", "try2.py"], "Cleo": ["a.png"], "Dan": []},
    ),
    "files": (
        {"j.smith.py": BOT, "j.doe": NB, "de_la_cruz.ipynb.txt": NB, "Ben_ipynb": NB, "Ben.pdf": ""}
        | {"Cleo.tar.gz": "", "w.csv": "", "Thumbs.db": ""},
        {"j.smith": ["j.smith.py"], "j.doe": ["j.doe"], "de_la_cruz": ["de_la_cruz.ipynb.txt"]}
        | {"Ben": ["Ben.pdf", "Ben_ipynb"], "Cleo": ["Cleo.tar.gz"]},
    ),
    "files with numbers": (
        {"hw_8_1_ada.py": BOT, "hw_8_2_ben.py": BOT},
        {"hw_8_1_ada": ["hw_8_1_ada.py"], "hw_8_2_ben": ["hw_8_2_ben.py"]},
    ),
    "files with dates": (
        {"hw_2031_11_ada.py": BOT, "hw_2031_11_ben.py": BOT, "hw_2031_03_cy.py": BOT},
        {name: [f"{name}.py"] for name in ("hw_2031_11_ada", "hw_2031_11_ben", "hw_2031_03_cy")},
    ),
    "files and their data": (
        {"ada.py": "open('data/w.bin')", "ben.py": BOT, "data/w.bin": ""},
        {"ada": ["ada.py"], "ben": ["ben.py"]},
    ),
    "zips": (
        {"Ada.zip": zipped({"hw/a.py": BOT, "__MACOSX/hw/._a.py": ""}), "Ben.ZIP": "PK", "Cleo.pdf": ""},
        {"Ada": ["hw/a.py"], "Ben": [], "Cleo": ["Cleo.pdf"]},
    ),
    "one student": (
        {"Ada/a.py": "import b, team.c", "Ada/b.py": BOT, "Ada/team/c.py": "", "Ada/essay.pdf": ""}
        | {"Ada/lesson8.ipynb": NB, "Ada/tests/test_a.py": ""},
        {"Ada": ["a.py", "b.py", "essay.pdf", "lesson8.ipynb", "team/c.py", "tests/test_a.py"]},
    ),
    "sections": (
        {"am/Ada/a.py": BOT, "am/Ben/a.py": BOT, "pm/Ada/b.py": BOT, "pm/Dan/a.py": BOT},
        {"Ada": ["a.py"], "Ada 2": ["b.py"], "Ben": ["a.py"], "Dan": ["a.py"]},
    ),
    "sections of files": (
        {"am/ada.py": BOT, "am/abbott.py": BOT, "pm/cleo.py": BOT, "pm/dan.py": BOT},
        {name: [f"{name}.py"] for name in ("abbott", "ada", "cleo", "dan")},
    ),
    "folders of versions": (
        {"Ada/try1.py": BOT, "Ada/try2.py": BOT, "Ben/mine.py": BOT, "Ben/mine_final.py": BOT},
        {"Ada": ["try1.py", "try2.py"], "Ben": ["mine.py", "mine_final.py"]},
    ),
    "folders of files named after them": (
        {f"{name}/{name}_{part}.py": BOT for name in ("Ada", "Ben") for part in ("shy", "bold")},
        {name: [f"{name}_bold.py", f"{name}_shy.py"] for name in ("Ada", "Ben")},
    ),
    "folders of projects": (
        {"Ada/src/a.py": BOT, "Ada/notebooks/a.ipynb": NB, "Ben/code/a.py": BOT, "Ben/tests/a.py": ""},
        {"Ada": ["notebooks/a.ipynb", "src/a.py"], "Ben": ["code/a.py", "tests/a.py"]},
    ),
    "folders, only one with code": (
        {"Ada/shy.py": BOT, "Ada/bold.py": BOT, "Ben/a.pdf": ""},
        {"Ada": ["bold.py", "shy.py"], "Ben": ["a.pdf"]},
    ),
    "folders with numbered data": (
        {"Ada/a.py": BOT, "Ada/w_10_200_a.npy": "", "Ada/x_20_100_a.csv": "", "Ben/a.py": BOT},
        {"Ada": ["a.py", "w_10_200_a.npy", "x_20_100_a.csv"], "Ben": ["a.py"]},
    ),
    "a zip beside what came out of it": (
        {"all.zip": zipped({"Ada/a.py": BOT, "Ben/a.py": BOT}), "Ada/a.py": BOT, "Ben/a.py": BOT},
        {"Ada": ["a.py"], "Ben": ["a.py"]},
    ),
    "nbgrader": (
        {f"submitted/{name}/ps{n}/a.ipynb": NB for name in ("ada", "ben") for n in (1, 2)}
        | {"source/ps1/a.ipynb": NB, "release/ps1/a.ipynb": NB, "nbgrader_config.py": ""},
        {name: ["ps1/a.ipynb", "ps2/a.ipynb"] for name in ("ada", "ben")},
    ),
    "ILIAS": (
        {"Blatt 8/Blatt 8.xlsx": "", "Blatt 8/Abgaben/Öz_Ada_ao_12/a.py": BOT}
        | {"Blatt 8/Abgaben/Li_Ben_7_13/a.pdf": ""},
        {"Öz_Ada_ao_12": ["a.py"], "Li_Ben_7_13": ["a.pdf"]},
    ),
    "Moodle": (
        {
            "Ada Li_1_assignsubmission_file_/run_1_2_a.py": BOT,
            "Ada Li_1_assignsubmission_onlinetext_/onlinetext.html": "",
            "Ada Li_2_assignsubmission_file/b.py": BOT,
            "Jo\u0308rg_v. Berg_3_assignsubmission_onlinetext/onlinetext.html": "",
        },
        {"Ada Li (1)": ["onlinetext.html", "run_1_2_a.py"], "Ada Li (2)": ["b.py"]}
        | {"Jörg_v. Berg": ["onlinetext.html"]},
    ),
    "flat Moodle": (
        {"Ada_1_assignsubmission_file_my_bot.py": BOT, "Ada_1_assignsubmission_file_w.csv": ""}
        | {"Ben_2_assignsubmission_file_all.zip": zipped({"b.py": BOT})},
        {"Ada": ["my_bot.py", "w.csv"], "Ben": ["all.zip", "all.zip/b.py"]},
    ),
    "Canvas": (
        {
            "liada_LATE_11_901_hw_1_2_a.ipynb": NB,
            "liada_12_902_helper.py": "",
            "liada_12_1003_helper-1.py": "",
            "de_la_cruz_13_904_data-1.csv": "",
            "ben_14_text.html": "",
        },
        {"liada (11)": ["hw_1_2_a.ipynb"], "liada (12)": ["helper-1.py", "helper.py"]}
        | {"de_la_cruz": ["data-1.csv", "data.csv"], "ben": ["text.html"]},
    ),
    "anonymous Canvas": (
        {"anon_aB3x9_901_z.py": BOT, "anon_aB3x9_1002_a.py": BOT, "LATE_anon_12345_903_a.py": BOT},
        {"anon_aB3x9": ["a.py", "z.py"], "anon_12345": ["a.py"]},
    ),
    "Blackboard": (
        {
            f"HW 8.1_art_a_li_{MONDAY}_old.py": BOT,
            f"HW 8.1_art_a_li_{FRIDAY}_my_bot.py": BOT,
            f"HW 8.1_art_a_li_{FRIDAY}.txt": "",
            f"HW 8.1_art_b_li_{MONDAY}.txt": "",
            "HW 8.1_art_j.doe_poging_2031-03-03-09-00-00_a.txt": NB,
        },
        {"a_li": ["my_bot.py"], "b_li": [], "j.doe": ["a.txt"]},
    ),
    "Gradescope": (
        {"submission_metadata.yml": GRADESCOPE, "submission_1/a.py": BOT, "submission_2/b.py": BOT},
        {"Zoë Müller": ["a.py"], "Ben (ben@example.org)": ["b.py"], "No": ["b.py"], "Ben (12)": []},
    ),
}
WRAPPINGS = {
    "folder": lambda files: files,
    "zip in a folder": lambda files: {"export.zip": zipped(files)},
    "zip in a zip": lambda files: {"a.zip": zipped({"b/c.zip": zipped(files), "__MACOSX/b/._c.zip": ""})},
}


def found_in(folder, files):
    with listing(write(folder, files), 1_000, 5) as listed:
        return find_students(listed)


@pytest.mark.parametrize(
    ("layout", "wrapping"),
    [(name, how) for name in DOWNLOADS for how in WRAPPINGS if name != "one student" or how == "folder"],
)
def test_each_student_is_found_once_with_their_original_files(tmp_path, layout, wrapping):
    files, expected = DOWNLOADS[layout]
    students, _ = found_in(tmp_path, WRAPPINGS[wrapping](files))
    own = {s.name: sorted(str(p) for p, f in s.files.items() if p.parts and f.open) for s in students}
    assert (own, len(students)) == (expected, len(expected))


@pytest.mark.parametrize(
    ("layout", "name", "remarks"),
    [
        ("Canvas", "liada (11)", ["It was handed in late."]),
        ("Canvas", "liada (12)", ["Of several attempts at helper.py the last counts."]),
        ("Blackboard", "a_li", ["Of 2 attempts the last counts (2031-03-07-23-59-01)."]),
        ("Blackboard", "j.doe", []),
        ("Gradescope", "Zoë Müller", ["Of 2 attempts, the one that is active in Gradescope counts."]),
        ("Gradescope", "No", ["It is the joint work of Ben and No."]),
    ],
)
def test_what_the_platform_tells_becomes_a_remark(tmp_path, layout, name, remarks):
    students, _ = found_in(tmp_path, DOWNLOADS[layout][0])
    assert [list(student.remarks) for student in students if student.name == name] == [remarks]


def test_a_renamed_upload_takes_the_place_of_the_earlier_one(tmp_path):
    students, _ = found_in(tmp_path, DOWNLOADS["Canvas"][0])
    assert students[-1].files[PurePosixPath("helper.py")].name.name == "liada_12_1003_helper-1.py"


def test_of_a_students_uploads_the_last_is_the_likeliest_entry(tmp_path):
    students, _ = found_in(tmp_path, DOWNLOADS["anonymous Canvas"][0])
    assert [str(script.path) for script in ranked_scripts(students[-1].files)] == ["a.py", "z.py"]


def test_folders_that_are_taken_for_sections_are_named(tmp_path):
    write(tmp_path, {f"{name}.ipynb": "" for name in ("am/ada", "am/ben", "pm/cleo", "pm/dan")})
    with pytest.warns(UserWarning) as warned:
        ma.load_bots(tmp_path)
    assert "sections of the class, not for students: am and pm" in str(warned[0].message)


def test_a_download_beside_other_work_is_still_opened(tmp_path):
    files = {"canvas.zip": zipped(DOWNLOADS["Canvas"][0]), "Zed/a.py": BOT}
    assert len(found_in(tmp_path, files)[0]) == 5


def test_students_with_nothing_to_run_get_a_row_and_nobodys_files_are_named(tmp_path):
    write(tmp_path, {"Ada/a.png": "", "Ben/.hidden": "", "Cleo/a.zip": "PK", "w.csv": ""})
    with pytest.warns(UserWarning) as warned:
        bots = ma.load_bots(tmp_path)
    assert bots.problems == {
        "Ada": "it is not a .py or .ipynb file, or a zip of one",
        "Ben": "no file was handed in",
        "Cleo": "it is damaged, or not a zip file",
    }
    assert "any student's work: w.csv" in str(warned[0].message)


def test_a_wrong_download_is_refused_with_the_cause(tmp_path):
    with pytest.raises(FileNotFoundError, match="no folder or file"):
        load(tmp_path / "missing")
    with pytest.raises(ValueError, match=r"no \.py or \.ipynb file"):
        load(tmp_path)
    with pytest.raises(ValueError, match=r"names cannot be read from submission_metadata\.yml"):
        load(write(tmp_path, {"submission_metadata.yml": "a: ["}))
    with pytest.raises(ValueError, match="more than 1,000 files, the last in Ada"):
        found_in(tmp_path, {"Ada.zip": zipped({str(n): "" for n in range(1_001)})})


def entries(folder):
    with listing(folder, 1_000, 5) as listed:
        return ranked_scripts(one_student("Ada", listed).files)


@pytest.mark.parametrize(
    "files",
    [
        {"a.py": "from b import bot", "b.py": BOT},
        {"a.py": "from team import Mine", "team/__init__.py": BOT},
        {"a.py": BOT, "plots.py": "x = 1"},
        {"try10.py": BOT, "try9.py": BOT},
        {"a_final.py": BOT, "b.py": BOT},
        {"hw.ipynb": NB, "hw-Copy1.ipynb": NB, "hw_old.ipynb": NB, "Untitled.ipynb": NB},
        {"hw (1).ipynb": NB, "hw.ipynb": NB},
        {"a.py": BOT, "z/z.py": BOT},
    ],
    ids=lambda files: next(iter(files)),
)
def test_the_likeliest_entry_comes_first(tmp_path, files):
    assert str(entries(write(tmp_path, files))[0].path) == next(iter(files))


def test_a_clearly_newer_file_comes_first(tmp_path):
    os.utime(write(tmp_path, {"a.py": BOT, "b.py": BOT}) / "b.py", (1e9, 1e9))
    assert str(entries(tmp_path)[0].path) == "a.py"


CELL = {"cell_type": "code", "source": "a\r\nb"}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("x.ipynb", json.dumps({"metadata": None, "cells": [CELL, {"cell_type": "code"}]})),
        ("x.ipynb.json", json.dumps({"nbformat": 5, "cells": [CELL | {"source": ["a\n", "b"]}]})),
        ("x.txt", json.dumps({"cells": [CELL]}, indent=1).encode("utf-16")),
        ("x.py", json.dumps({"cells": [CELL]}).encode("utf-8-sig")),
        ("x", json.dumps({"cells": [CELL]})),
    ],
)
def test_a_notebook_needs_only_its_cells_whatever_its_ending(tmp_path, name, content):
    (script,) = entries(write(tmp_path, {name: content, "grid.json": '{"cells": [1, 2]}'}))
    assert script.cells == ((f"{name}, cell 1", "a\nb"),)


def unpacked(source, target, entry, code=""):
    with listing(source, 1_000, 5) as listed:
        files, remarks = folders.without_environments(one_student("Ada", listed).files)
        _, more = folders.write_folder(target, files, PurePosixPath(entry), code)
    written = {p.relative_to(target).as_posix(): p.read_bytes() for p in target.rglob("*") if p.is_file()}
    return written, " ".join(remarks + more)


def test_zips_are_unpacked_in_place_and_the_entrys_own_comes_first(tmp_path):
    other = zipped({"w.txt": "old", "../more.txt": "more"})
    write(tmp_path / "in", {"a.zip": zipped({"a.py": "", "w.txt": "new"}), "b.zip": other})
    written, _ = unpacked(tmp_path / "in", tmp_path / "out", "a.zip/a.py")
    assert written == {"a.py": b"", "w.txt": b"new", "more.txt": b"more", "b.zip": other}


@pytest.mark.parametrize("environment", ["", "venv/"])
def test_a_virtual_environment_costs_only_a_remark(tmp_path, environment):
    installed = ["pyvenv.cfg", "bin/activate_this.py", "lib/python3/site-packages/x.py"]
    write(tmp_path / "in", {"a.py": "", "team/b.py": ""} | {environment + name: "" for name in installed})
    written, remarks = unpacked(tmp_path / "in", tmp_path / "out", "a.py")
    assert {name for name in written if name.endswith(".py")} == {"a.py", "team/b.py"}
    assert "virtual environment" in remarks


def test_files_past_a_limit_are_named_and_those_that_the_code_uses_are_kept(tmp_path, monkeypatch):
    write(tmp_path / "in", {"a.py": "", "used.bin": "x" * 9, "spare.bin": "x" * 2, "huge.bin": ""})
    os.truncate(tmp_path / "in/huge.bin", 500_000_000)
    monkeypatch.setattr(folders, "MOST_PLAYING_BYTES", 10)
    written, remarks = unpacked(tmp_path / "in", tmp_path / "out", "a.py")
    assert "huge.bin" in remarks and sorted(written) == ["a.py", "spare.bin", "used.bin"]
    files, (remark,) = folders.read_folder(tmp_path / "out", "open('used.bin')")
    assert files == {"a.py": b"", "used.bin": b"x" * 9} and "spare.bin" in remark


@pytest.mark.parametrize(
    ("command", "is_run"),
    [
        ("ls -l data/ 2>&1 | head", True),
        ("mkdir -p team && echo 'a; b' > team/x.txt", True),
        ("rm -f old.csv 2>/dev/null", True),
        ("python train.py --fast", True),
        ("pip install x", False),
        ("python -m pip install x", False),
        ("ls;conda install x", False),
        ("echo a\nwget x", False),
        ("rm -r ../Ben", False),
        ("rm -r .*", False),
        ("rm '/data/x'", False),
        ("echo a >~/x", False),
        ("cp a $HOME", False),
        (r"del C:\x", False),
        ("tar -xf a.tar -C/data", False),
        ("cd && rm x", False),
    ],
)
def test_only_commands_that_keep_to_the_folder_are_run(command, is_run):
    assert stays_in_folder(command) == is_run
