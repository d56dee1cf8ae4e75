"""The cells of a LibreOffice spreadsheet."""

import datetime
import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring

CONTENT = "content.xml"

_OFFICE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "table", "text")
)


def sheets(archive: zipfile.ZipFile, most_rows: int, most_columns: int) -> Iterator[list[list[object]]]:
    """A sheet ends at its last row with content, or as soon as it has more than `most_rows`."""
    for sheet in fromstring(archive.read(CONTENT)).iter(f"{_TABLE}table"):
        rows: list[list[object]] = []
        blank = 0  # a formatted sheet ends in a million of these
        for row in sheet.iter(f"{_TABLE}table-row"):
            cells = _cells(row, most_columns)
            times = int(row.get(f"{_TABLE}number-rows-repeated", 1))
            if all(cell in (None, "") for cell in cells):
                blank += times
            elif len(rows) <= most_rows:
                rows += [[]] * min(blank, most_rows) + [cells] * min(times, most_rows + 1)
                blank = 0
        yield rows


def _cells(row: Element, most: int) -> list[object]:
    cells: list[object] = []
    for cell in row:
        times = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
        cells += [_value(cell)] * min(times, most - len(cells))
    return cells


def _value(cell: Element) -> object:
    if (number := cell.get(f"{_OFFICE}value")) is not None:
        return int(value) if (value := float(number)).is_integer() else value
    if date := cell.get(f"{_OFFICE}date-value"):
        return datetime.datetime.fromisoformat(date)
    return cell.get(f"{_OFFICE}boolean-value") or " ".join(map(_text, cell.findall(f"{_TEXT}p")))


def _text(element: Element) -> str:
    if element.tag in (f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break"):
        return "\t" if element.tag == f"{_TEXT}tab" else " "
    return (element.text or "") + "".join(_text(child) + (child.tail or "") for child in element)
