"""Results files to read, and what people do to them."""

import csv
import io
from pathlib import Path

import openpyxl

from modernart_widget.classroom.results.reading import read
from modernart_widget.classroom.results.record import Row, new_run, to_csv

# Never change or remove this file: results saved by the first release must load for good.
VERSION_1 = (Path(__file__).parents[1] / "released" / "results-1.csv").read_bytes()
TEXT = VERSION_1.decode("utf-8-sig")
ROWS = read(VERSION_1)


def grid(text=TEXT):
    return list(csv.reader(io.StringIO(text.lstrip("\ufeff"))))


def joined(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def workbook(*sheets):
    """As a spreadsheet would take the cells: whatever looks like a number is one."""
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append([_typed(cell) for cell in row])
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def _typed(cell):
    try:
        return float(cell)
    except (TypeError, ValueError):
        return cell or None


def renamed(name, rows=ROWS):
    run = new_run(name)
    return [row._replace(name=name, run=run) for row in rows]


def sealed(name, *rounds, **terms):
    """The rows of a student who lost with each of these (signal, bid)."""
    template = Row(**ROWS[0]._asdict() | {"bidders": 2, "market": "PrivateValues(bidders=2)"} | terms)
    rows = [
        template._replace(round=round, signal=signal, value=signal, bid=bid, equilibrium_bid=None)
        for round, (signal, bid) in enumerate(rounds, 1)
    ]
    return renamed(name, [row._replace(profit=-row.bid * (row.format == "all-pay")) for row in rows])


def hand_in(folder, *students):
    for number, rows in enumerate(students):
        (folder / f"{number}.csv").write_bytes(to_csv(rows).encode())
    return folder
