"""Files as a German Excel, LibreOffice and Moodle deliver them."""

import datetime
import io
import re
import zipfile
from xml.sax.saxutils import escape

import pytest

from modernart_widget import lab
from modernart_widget.classroom.results.reading import read
from modernart_widget.classroom.results.record import to_csv
from modernart_widget.classroom.results.tables import Unreadable
from tests.classroom.files import ROWS, grid, joined, renamed, sealed, workbook

MONTHS = ["Jan", "Feb", "Mrz", "Apr", "Mai", "Jun", "Jul", "Aug", "Sep"]
SPELLINGS = {
    "csv": lambda rows: joined(rows, delimiter=";").encode("cp1252"),
    "xlsx": workbook,
}


def in_german_excel(rows, kind):
    def taken(cell):
        match = re.fullmatch(r"(\d\d?)\.0?([1-9])", cell)
        if not match or not 1 <= int(match[1]) <= 28:
            return cell
        day, month = map(int, match.groups())
        return f"{day:02}. {MONTHS[month - 1]}" if kind == "csv" else datetime.datetime(2027, month, day)

    cells = [list(map(taken, row)) for row in grid(to_csv(rows))]
    assert cells != grid(to_csv(rows))
    return SPELLINGS[kind](cells)


@pytest.mark.parametrize("kind", SPELLINGS)
def test_amounts_that_excel_took_for_days_are_amounts_again(kind):
    assert read(in_german_excel(ROWS, kind)) == ROWS


@pytest.mark.parametrize("kind", SPELLINGS)
def test_a_day_is_refused_where_it_may_have_had_two_decimals(kind):
    with pytest.raises(Unreadable, match=r"in row 2, .*bid"):
        read(in_german_excel(sealed("Ada", (41.25, 24.02)), kind))


def test_a_month_and_a_year_are_not_taken_for_a_day():
    header, row = grid(to_csv(ROWS[:1]))
    row[header.index("bid")] = datetime.datetime(1930, 2, 1)
    with pytest.raises(Unreadable, match="made a date of bid"):
        read(workbook([header, row]))


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def open_document(rows, repeated=1):
    def cell(text):
        if re.fullmatch(r"-?[\d.]+", text):
            return f'<t:table-cell o:value="{text}"><x:p>rounded</x:p></t:table-cell>'
        words = escape(text).replace(" ", "<x:s/>")
        note = "<o:annotation><x:p>a comment</x:p></o:annotation>"
        return f"<t:table-cell>{note}<x:p><x:span>{words}</x:span></x:p></t:table-cell>"

    def line(cells, times):
        rest = '<t:table-cell t:number-columns-repeated="16000"/>'
        return (
            f'<t:table-row t:number-rows-repeated="{times}">{"".join(map(cell, cells))}{rest}</t:table-row>'
        )

    names = {"o": "office", "t": "table", "x": "text"}
    spaces = " ".join(f'xmlns:{k}="urn:oasis:names:tc:opendocument:xmlns:{v}:1.0"' for k, v in names.items())
    body = line([], 2) + "".join(line(row, repeated) for row in rows) + line([], 1_048_000)
    return zipped(
        {"content.xml": f"<o:document-content {spaces}><t:table>{body}</t:table></o:document-content>"}
    )


def test_a_libreoffice_spreadsheet_reads_like_a_clean_file():
    assert read(open_document(grid())) == ROWS


def test_an_endless_libreoffice_spreadsheet_is_refused():
    with pytest.raises(Unreadable, match="more than 100,000 rows"):
        read(open_document(grid(), repeated=10**12))


def test_moodles_zip_of_all_submissions_loads(tmp_path):
    ada, ben, zoe = (renamed(name) for name in ("Ada", "Ben", "Zoë"))
    files = {
        "Ada_101_assignsubmission_file/ada.csv": to_csv(ada),
        "Ada_101_assignsubmission_file/ada (1).csv": to_csv(ada),
        "Ben_102_assignsubmission_file/ben.ods": open_document(grid(to_csv(ben))),
        "Ben_102_assignsubmission_onlinetext/onlinetext.html": "<p>Anbei</p>",
        "Zoë_103_assignsubmission_file/Abgabe.zip": zipped({"zoë.xlsx": in_german_excel(zoe, "xlsx")}),
    }
    (tmp_path / "Abgaben.zip").write_bytes(zipped(files))
    pool = lab.pool(tmp_path / "Abgaben.zip")
    assert pool.problems == []
    assert pool.frame.groupby("name").size().to_dict() == dict.fromkeys(["Ada", "Ben", "Zoë"], len(ROWS))
