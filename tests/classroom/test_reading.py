import datetime
import io
import random
import re

import pandas as pd
import pytest

from modernart_widget.classroom.pool.merging import merge
from modernart_widget.classroom.results.reading import read
from modernart_widget.classroom.results.record import Row, to_csv
from modernart_widget.classroom.results.sheets import Unreadable
from tests.classroom.files import ROWS, TEXT, VERSION_1, grid, joined, renamed, sealed, workbook

HEADER, *BODY = grid()
NAMES = ["=1+1", "+49", "-x", "@a", "007", "1e5", "NA", "null", "TRUE", "May 5", "'t Hart", "#N/A"]
SCRIPTS = ['Lee, "Al"; Jr.', "李雷", "Дарья", "نور", "O'Neil", "<b>$x$</b>", "🎨"]


def numbers_as(spell):
    return [[spell(cell) if re.fullmatch(r"-?[\d.]+", cell) else cell for cell in row] for row in grid()]


def changed(column, cell, row=1):
    rows = grid()
    rows[row][HEADER.index(column)] = cell
    return rows


def german(cell):
    return f"{float(cell):,.2f}".translate(str.maketrans(",.", ".,"))


SAME = {
    "semicolons and decimal commas": joined(numbers_as(lambda cell: cell.replace(".", ",")), delimiter=";"),
    "German thousands": joined(numbers_as(german), delimiter=";"),
    "accounting": joined(
        numbers_as(lambda cell: f"(${cell[1:]})" if cell[0] == "-" else f"${cell}" if "." in cell else cell)
    ),
    "tabs in UTF-16": joined(grid(), delimiter="\t").encode("utf-16"),
    "Windows-1252": TEXT.encode("cp1252"),
    "old Mac line ends": "\r".join(TEXT.splitlines()),
    "a title and a sep line": "sep=,\nResults, week 3\n\n" + TEXT,
    "blank rows": TEXT.replace("\n", "\n,,,\n\n"),
    "a total below": TEXT + "Total,,,,,,,,,26.1\n",
    "a header in other words": joined([[f" {name.replace('_', ' ').title()}" for name in HEADER], *BODY]),
    "columns moved and added": joined([["note", *reversed(row)] for row in grid()]),
    "every line in column A": joined([[line] for line in TEXT.splitlines()], delimiter=";"),
    "every line quoted": joined([[line] for line in TEXT.splitlines()]),
    "through pandas": pd.read_csv(io.BytesIO(VERSION_1)).astype({"won": bool}).to_csv(),
    "a workbook": workbook(grid()),
    "a workbook with a cover sheet and a title": workbook([["Notes"]], [["Week 3"], [], *grid()]),
    "a workbook with every line in column A": workbook([[line] for line in TEXT.splitlines()]),
}


def as_bytes(content):
    return content if isinstance(content, bytes) else content.encode()


def test_a_version_1_file_loads_for_good():
    assert len(ROWS) == 14
    assert ROWS[4] == Row(
        *("Zoë Müller", 3, 1, "english", 54.3, None, True, 61, 54.3, -6.7, 61, 54, 0, 0, None, 4, 0, None),
        *("PrivateValues(bidders=4, values=uniform(0, 100))", "equilibrium", "tanram", "hkhmgemmkynzd"),
    )


def test_what_we_write_is_still_version_1():
    assert to_csv(ROWS).splitlines() == VERSION_1.decode().splitlines()


@pytest.mark.parametrize("how", SAME)
def test_a_file_as_people_save_it_reads_like_a_clean_one(how):
    assert read(as_bytes(SAME[how])) == ROWS


@pytest.mark.parametrize("name", NAMES + SCRIPTS)
def test_a_name_comes_back_as_it_was(name):
    rows = renamed(name, ROWS[:2])
    text = to_csv(rows)
    through_pandas = pd.read_csv(io.BytesIO(text.encode())).to_csv(index=False)
    assert read(text.encode()) == read(through_pandas.encode()) == rows


def test_every_name_comes_back_from_a_workbook():
    students = [renamed(name, ROWS[:2]) for name in NAMES + SCRIPTS]
    assert read(workbook(*(grid(to_csv(rows)) for rows in students))) == [
        row for rows in students for row in rows
    ]


@pytest.mark.parametrize("name", NAMES)
def test_a_name_that_a_spreadsheet_would_change_is_marked_as_text(name):
    assert grid(to_csv(renamed(name)))[1][0] == f"'{name}"


@pytest.mark.parametrize("name", ["=1+1", "007", "NA", "'t Hart", "#N/A"])
def test_a_name_survives_the_loss_of_that_mark(name):
    rows = renamed(name, ROWS[:1])
    header, row = grid(to_csv(rows))
    assert read(workbook([header, [name, *row[1:]]])) == rows


@pytest.mark.parametrize(
    ("name", "encoding", "shown"),
    [
        ("Zoë Müller", "mac_roman", "Zo‘ MŸller"),
        ("Müller", "cp850", "M\x81ller"),
        ("Łukasz", "cp1250", "£ukasz"),
        ("Дарья", "cp1251", "Äàðüÿ"),
        ("李雷", "gbk", "ÀîÀ×"),
    ],
)
def test_a_name_in_another_encoding_stays_as_written_with_a_message(name, encoding, shown):
    rows = renamed(name)
    found = read(to_csv(rows).lstrip("\ufeff").encode(encoding))
    assert found == [row._replace(name=shown) for row in rows]
    assert merge({"a.csv": found}).problems == [
        f"a.csv: the name {shown!r} is not the one it was played under. It is kept."
    ]


def test_a_file_that_was_once_read_in_the_wrong_encoding_loses_only_the_name():
    assert read(TEXT.encode().decode("cp1252").encode()) == [
        row._replace(name="ZoÃ« MÃ¼ller") for row in ROWS
    ]


def test_no_number_that_we_write_looks_like_thousands():
    assert ",1.2340,1.1110," in to_csv(sealed("Ada", (1.234, 1.111)))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "it is empty"),
        ("name,grade\nAda,1\n", "holds no results"),
        (joined([HEADER]), "no rounds"),
        (TEXT.rstrip()[:-40], "in row 15, .*cut off"),
        (TEXT.rstrip()[:-150], "cut off"),
        (joined([row[:5] + row[6:] for row in grid()]), "no column 'bid'"),
        (joined([[*row, row[5]] for row in grid()]), "two columns named 'bid'"),
        (joined(changed("version", "3")), "version is 3"),
        (joined(changed("bid", "Mai 25")), "in row 2, bid is 'Mai 25', not a number"),
        (workbook(changed("bid", datetime.datetime(2026, 11, 12))), "made a date of bid"),
        (joined(changed("bid", "-4")), "below 0"),
        (joined(changed("signal", "inf")), "not a number"),
        (joined(changed("round", "1.5")), "whole number"),
        (joined(changed("format", "vickrey")), "'vickrey'"),
        (joined(changed("experiment", "tanram.")), "string of letters"),
        (joined(changed("name", "")), "name is empty"),
        (joined(changed("bid", "242", row=2)), "in row 3, the profit is 6.1, but"),
        (joined([HEADER, changed("signal", "4,738", row=13)[13]]), "may be 4.738 or 4738"),
        (workbook(grid())[:2000], "damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(500), "locked with a password"),
        (workbook(changed("bid", "#VALUE!")), "bid is '#VALUE!', not a number"),
    ],
    ids=lambda value: value if len(value) < 40 else "file",
)
def test_a_file_that_cannot_be_trusted_names_the_cause(content, cause):
    with pytest.raises(Unreadable, match=cause):
        read(as_bytes(content))


@pytest.mark.slow
def test_random_damage_gives_rows_or_a_cause_and_never_a_crash():
    dice, refused = random.Random(1), 0
    for _ in range(300):
        data = bytearray(VERSION_1)
        at = dice.randrange(len(data))
        data[at : at + dice.randrange(4)] = dice.choice(
            [dice.randbytes(3), b'"', b",", b"\n", b"e999", b"\0"]
        )
        try:
            read(bytes(data))
        except Unreadable:
            refused += 1
    assert 100 < refused < 300
