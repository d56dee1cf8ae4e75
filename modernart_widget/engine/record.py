"""The saved-game format. Reading it checks the form; the game that replays it checks the moves."""

import copy
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from modernart_widget import _files
from modernart_widget._spelling import brief, nearest, unknown
from modernart_widget.engine.deck import Deck, given_deck
from modernart_widget.engine.errors import RecordError
from modernart_widget.engine.moves import KINDS, VERBS, AmountMove, CardMove, Move
from modernart_widget.engine.players import seat_names
from modernart_widget.engine.rules import OPTIONS, Rules, chosen_options, whole_number

FORMAT = "modernart-game"
VERSION = 1
MOST_BYTES = 5_000_000

_CARDS_A_LINE = 4
# A string, to the end of the text if it is cut off.
_STRING = re.compile(r'("[^"\\]*+(?:\\.[^"\\]*+)*+"?)', re.DOTALL)
_NO_BREAK_SPACE = "\u00a0"


class Record(NamedTuple):
    rules: Rules
    players: tuple[str, ...]
    deck: Deck
    moves: Any  # an iterable of (seat, move)
    table: dict[str, Any] | None


def encode_move(seat: int, move: Move) -> list[int | str]:
    entry: list[int | str] = [seat, VERBS[type(move)]]
    if isinstance(move, CardMove):
        entry.append(move.card.id)
    elif isinstance(move, AmountMove):
        entry.append(move.amount)
    return entry


def decode_move(entry: object) -> tuple[Any, Move]:
    """The (seat, move) in `[seat, verb]` or `[seat, verb, card or amount]`. Raises ValueError."""
    if not isinstance(entry, list | tuple) or len(entry) < 2:
        raise ValueError(f'a move looks like [1, "bid", 12000], not {brief(entry)}.')
    seat, verb, *rest = map(_whole, entry)
    kind = KINDS.get(verb) if isinstance(verb, str) else None
    if kind is None:
        raise ValueError(unknown("verb", verb, KINDS))
    needs = "a card" if issubclass(kind, CardMove) else "an amount" if issubclass(kind, AmountMove) else None
    if len(rest) != bool(needs):
        raise ValueError(f"{verb!r} is followed by {needs or 'nothing'}, but this is {brief(entry)}.")
    return seat, kind(*rest)


def encode(record: Record) -> dict[str, Any]:
    options = chosen_options(record.rules)
    data = {
        "format": FORMAT,
        "version": VERSION,
        "rules": {name: str(value) if isinstance(value, str) else value for name, value in options.items()},
        "players": list(record.players),
        "deck": [card.id for card in record.deck],
        "moves": [encode_move(seat, move) for seat, move in record.moves],
    }
    return data if record.table is None else {**data, "table": json.loads(json.dumps(record.table))}


def decode(data: object, source: str) -> Record:
    if not isinstance(data, Mapping) or not _is(data.get("format"), FORMAT):
        raise RecordError(f'{source} is not a saved game of Modern Art: it lacks "format": "{FORMAT}".')
    version = whole_number(_whole(data.get("version")))
    if version is None or version < 1:
        raise RecordError(f'{source}: "version" must be a number from 1, not {brief(data.get("version"))}.')
    if version > VERSION:
        raise RecordError(
            f"{source} was saved by a newer release (format version {brief(version)}; this one reads up to "
            f"{VERSION}). Upgrade modernart-widget to open it."
        )
    try:
        rules = _decode_rules(data)
        players = seat_names(_list(data, "players"), rules)
        deck = given_deck(_list(data, "deck"))
        moves = _list(data, "moves")
        table = _decode_table(data.get("table"))
    except RecursionError:
        raise RecordError(f"{source} is not a saved game: it is nested too deep.") from None
    except (ValueError, TypeError) as error:
        raise RecordError(f"{source}: {error}") from None
    return Record(rules, players, deck, _decode_moves(moves, source), table)


def _is(value: object, text: str) -> bool:
    return isinstance(value, str) and value == text


def _whole(value: Any) -> Any:
    """Some tools write 12000 as 12000.0."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _list(data: Mapping[str, Any], key: str) -> Sequence[Any]:
    if key not in data:
        raise ValueError(f'"{key}" is missing.')
    value = data[key]
    if not isinstance(value, list | tuple):
        raise ValueError(f'"{key}" must be a list, not {brief(value)}.')
    return value


def _decode_table(table: object) -> dict[str, Any] | None:
    """A copy, which is sure to be saved and read again."""
    # deepcopy needs twice the stack that json does, so what is nested too deep fails here and not in a save.
    return copy.deepcopy(json.loads(json.dumps(table))) if isinstance(table, dict) else None


def _decode_rules(data: Mapping[str, Any]) -> Rules:
    if "rules" not in data:  # a slip of the pen must not turn a classic game into a blitz one
        for key in data:
            if nearest(key, ["rules"], cutoff=0.8):
                raise ValueError(unknown("field", key, ["rules"]))
    options = data.get("rules", {})
    if not isinstance(options, Mapping):
        raise ValueError(f'"rules" must be an object such as {{"edition": "blitz"}}, not {brief(options)}.')
    for name in options:
        if name not in OPTIONS:
            raise ValueError(unknown("rule option", name, OPTIONS))
    return Rules(**{name: _whole(value) for name, value in options.items()})


def _decode_moves(entries: Sequence[object], source: str) -> Iterator[tuple[Any, Move]]:
    for number, entry in enumerate(entries, 1):
        try:
            yield decode_move(entry)
        except ValueError as error:
            raise RecordError(f"{source}, move {number}: {error}") from None


def dumps(data: Mapping[str, Any]) -> str:
    """JSON with a line for each field and each move, so that a person can read and edit it."""

    def field(key: str, value: Any) -> str:
        if key == "moves" and value:
            return ' "moves": [\n' + ",\n".join(f"  {json.dumps(move)}" for move in value) + "\n ]"
        if key == "deck":  # in short lines, which a mail program leaves alone
            starts = range(0, len(value), _CARDS_A_LINE)
            lines = (json.dumps(value[start : start + _CARDS_A_LINE])[1:-1] for start in starts)
            return ' "deck": [\n' + ",\n".join(f"  {line}" for line in lines) + "\n ]"
        # The table object is not checked, so it may hold text that UTF-8 cannot.
        return f' "{key}": {json.dumps(value, ensure_ascii=key == "table")}'

    return "{\n" + ",\n".join(field(key, value) for key, value in data.items()) + "\n}\n"


def write(path: _files.StrPath, data: Mapping[str, Any]) -> None:
    content = dumps(data).encode()
    if len(content) > MOST_BYTES:
        raise RecordError(f"{path}: this game is too long to save; the limit is {MOST_BYTES / 1e6:g} MB.")
    _files.write_atomic(path, content)


def read(path: _files.StrPath) -> object:
    with Path(path).expanduser().open("rb") as file:
        return loads(file.read(MOST_BYTES + 1), str(path))


def loads(content: bytes, source: str) -> object:
    """The JSON value in a file's bytes, whatever their encoding."""
    if len(content) > MOST_BYTES:
        raise RecordError(f"{source} is larger than {MOST_BYTES / 1e6:g} MB, the limit for a saved game.")
    try:
        text = _with_plain_spaces(_files.decode(content)).rstrip(" \t\r\n\x1a\x00")
        return json.loads(text, object_pairs_hook=_without_repeats)
    except UnicodeError:
        raise RecordError(f"{source} is not a saved game, or is cut off: it is not readable text.") from None
    except json.JSONDecodeError as error:
        raise RecordError(f"{source} {_diagnosis(error)}.") from None
    except RecursionError:
        raise RecordError(f"{source} is not a saved game: it is nested too deep.") from None
    except ValueError as error:  # a field that is given twice, or a number of thousands of digits
        raise RecordError(f"{source}: {error}") from None


def _diagnosis(error: json.JSONDecodeError) -> str:
    text, rest = error.doc, error.doc[error.pos :]
    where = f"{error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}"
    if not text:
        return "is empty"
    if not text.lstrip().startswith(("{", "[")):
        return "is not a saved game of Modern Art: it is not JSON"
    if rest.startswith(("“", "”", "„")):
        return f'has curly quotes where JSON needs straight ones, " ({where})'
    if "}" not in rest and error.msg != "Extra data":
        return f"is cut off, or lacks a closing bracket ({where})"
    return f"is not valid JSON: {where}"


def _with_plain_spaces(text: str) -> str:
    """A mail program indents with no-break spaces. One inside a name stays."""
    if _NO_BREAK_SPACE not in text:
        return text
    parts = _STRING.split(text)
    parts[::2] = [part.replace(_NO_BREAK_SPACE, " ") for part in parts[::2]]
    return "".join(parts)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields and fields[key] != value:
            raise ValueError(f"{brief(key)} is given twice, with different values.")
        fields[key] = value
    return fields
