"""The saved-game format. Reading it checks the form; the game that replays it checks the moves."""

import copy
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from modernart_widget import _files
from modernart_widget._causes import Cause, because, cause_of
from modernart_widget._spelling import brief, nearest, unknown
from modernart_widget.engine.deck import Deck, given_deck
from modernart_widget.engine.errors import IllegalMove, RecordError
from modernart_widget.engine.moves import KINDS, VERBS, AmountMove, CardMove, Move
from modernart_widget.engine.players import seat_names
from modernart_widget.engine.rules import OPTIONS, Rules, chosen_options, whole_number

FORMAT = "modernart-game"
VERSION = 1
MOST_BYTES = 5_000_000

_CARDS_A_LINE = 4
_LONGEST_VALUE = 100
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
        message = f'{source} is not a saved game of Modern Art: it lacks "format": "{FORMAT}".'
        raise RecordError(because("not-a-game", message))
    version = whole_number(_whole(data.get("version")))
    if version is None or version < 1:
        message = f'{source}: "version" must be a number from 1, not {brief(data.get("version"))}.'
        raise RecordError(because("field", message, field="version", value=brief(data.get("version"))))
    if version > VERSION:
        message = (
            f"{source} was saved by a newer release (format version {brief(version)}; this one reads up to "
            f"{VERSION}). Upgrade modernart-widget to open it."
        )
        raise RecordError(because("newer", message))
    with _reading(data, "rules", source):
        rules = _decode_rules(data)
    with _reading(data, "players", source):
        players = seat_names(_list(data, "players"), rules)
    with _reading(data, "deck", source):
        deck = given_deck(_list(data, "deck"))
    with _reading(data, "moves", source):
        moves = _list(data, "moves")
    with _reading(data, "table", source):
        table = _decode_table(data.get("table"))
    return Record(rules, players, deck, _decode_moves(moves, source), table)


@contextmanager
def _reading(data: Mapping[str, Any], field: str, source: str) -> Iterator[None]:
    """What is wrong with this field becomes a `RecordError`."""
    try:
        yield
    except RecursionError:
        raise _too_deep(source) from None
    except (ValueError, TypeError) as error:
        message = f"{source}: {error}"
        if field not in data:
            raise RecordError(because("no-field", message, field=field)) from None
        cause = cause_of(error, because("value", message, value=brief(data[field], _LONGEST_VALUE)))
        raise RecordError(because("in-field", message, cause, field=field)) from None


def _too_deep(source: str) -> RecordError:
    return RecordError(because("too-deep", f"{source} is not a saved game: it is nested too deep."))


def illegal(source: str, number: int, entry: object, error: IllegalMove) -> RecordError:
    """For a move that the rules refuse."""
    message, facts = f"{source}, move {number}: {error}", getattr(error, "_facts", {})
    if "money" in facts:
        return RecordError(
            because("move-money", message, move=number, entry=brief(entry), money=facts["money"])
        )
    if "waiting" in facts:
        return RecordError(
            because("move-turn", message, move=number, entry=brief(entry), name=facts["waiting"])
        )
    return RecordError(because("move-illegal", message, move=number, entry=brief(entry)))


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
            raise ValueError(because("unknown", unknown("rule option", name, OPTIONS), word=brief(name)))
    return Rules(**{name: _whole(value) for name, value in options.items()})


def _decode_moves(entries: Sequence[object], source: str) -> Iterator[tuple[Any, Move]]:
    for number, entry in enumerate(entries, 1):
        try:
            yield decode_move(entry)
        except ValueError as error:
            message = f"{source}, move {number}: {error}"
            raise RecordError(because("move-form", message, move=number, entry=brief(entry))) from None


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
        message = f"{path}: this game is too long to save; the limit is {MOST_BYTES / 1e6:g} MB."
        raise RecordError(because("too-large", message, megabytes=MOST_BYTES / 1e6))
    _files.write_atomic(path, content)


def read(path: _files.StrPath) -> object:
    with Path(path).expanduser().open("rb") as file:
        return loads(file.read(MOST_BYTES + 1), str(path))


def loads(content: bytes, source: str) -> object:
    """The JSON value in a file's bytes, whatever their encoding."""
    if len(content) > MOST_BYTES:
        message = f"{source} is larger than {MOST_BYTES / 1e6:g} MB, the limit for a saved game."
        raise RecordError(because("too-large", message, megabytes=MOST_BYTES / 1e6))
    try:
        text = _with_plain_spaces(_files.decode(content)).rstrip(" \t\r\n\x1a\x00")
        return json.loads(text, object_pairs_hook=_without_repeats)
    except UnicodeError:
        message = f"{source} is not a saved game, or is cut off: it is not readable text."
        raise RecordError(because("not-text", message)) from None
    except json.JSONDecodeError as error:
        raise RecordError(_diagnosis(error, source)) from None
    except RecursionError:
        raise _too_deep(source) from None
    except ValueError as error:  # a field that is given twice, or a number of thousands of digits
        message = f"{source}: {error}"
        raise RecordError(
            because("invalid", message, cause_of(error, because("long-number", message)))
        ) from None


def _diagnosis(error: json.JSONDecodeError, source: str) -> Cause:
    text, rest, line, column = error.doc, error.doc[error.pos :], error.lineno, error.colno
    where = f"{error.msg.removesuffix(' at')} at line {line}, column {column}"
    if not text:
        return because("empty", f"{source} is empty.")
    if not text.lstrip().startswith(("{", "[")):
        return because("not-a-game", f"{source} is not a saved game of Modern Art: it is not JSON.")
    if rest.startswith(("“", "”", "„")):
        message = f'{source} has curly quotes where JSON needs straight ones, " ({where}).'
        return because("curly-quotes", message, line=line, column=column)
    if "}" not in rest and error.msg != "Extra data":
        return because("cut-off", f"{source} is cut off, or lacks a closing bracket ({where}).", line=line)
    return because("bad-json", f"{source} is not valid JSON: {where}.", line=line, column=column)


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
            message = f"{brief(key)} is given twice, with different values."
            raise ValueError(because("field-twice", message, field=brief(key)))
        fields[key] = value
    return fields
