"""The front end is held to the messages that Python declares."""

import re
from pathlib import Path
from typing import get_args, get_type_hints

import pytest

from js import wire_types
from modernart_widget.engine.moves import KINDS
from modernart_widget.engine.rules import EDITIONS
from modernart_widget.lab.formats import NAMED
from modernart_widget.wire.classroom_snapshots import Format
from modernart_widget.wire.table_intents import Move
from modernart_widget.wire.table_snapshots import Rules

SOURCE = Path(__file__).parents[2] / "js" / "src"


def test_the_generated_types_are_up_to_date():
    committed = {path: path.read_text(encoding="utf-8") for path in wire_types.FOLDER.iterdir()}
    assert committed == wire_types.files(), "Run `python js/wire_types.py`, and `npm run build` in js/."


@pytest.mark.parametrize("folder", ["kit", "table", "classroom"])
def test_the_front_end_never_tells_null_from_a_missing_field(folder):
    """tsc allows `=== null` on a field that may be missing, and Pyodide sends None as undefined."""
    files = list((SOURCE / folder).rglob("*.ts*"))
    strict = [path.name for path in files if re.search(r"[!=]== (null|undefined)", path.read_text("utf-8"))]
    assert (strict, len(files) > 5) == ([], True)


def test_the_wire_names_the_same_formats_verbs_and_editions_as_the_lab_and_the_engine():
    verbs, editions = get_type_hints(Move)["verb"], get_type_hints(Rules)["edition"]
    assert [set(get_args(names)) for names in (Format, verbs, editions)] == [
        {*NAMED, "own"},
        {*KINDS},
        {*EDITIONS},
    ]
