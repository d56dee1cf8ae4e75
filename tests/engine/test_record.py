import codecs
import functools
import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import modernart_widget as ma
from modernart_widget.engine import record
from tests.engine.playing import on_sale, played, snapshot

VERSION_1 = Path(__file__).parents[1] / "released" / "game-1.json"
NAMES = ["Zoë\u00a0B.", "Дмитрий [{", "千代 🎨"]
GAME = played(NAMES, "classic", until=lambda game: len(game.events) > 40)
TEXT = record.dumps(GAME.to_dict())
fuzzing = settings(max_examples=300, derandomize=True, deadline=None, database=None)


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "game.json"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return ma.Game.load(path)

    return load


def changed(**fields):
    return json.dumps({key: value for key, value in (GAME.to_dict() | fields).items() if value is not ...})


def test_a_version_1_save_opens_for_good():
    game = ma.Game.load(VERSION_1)
    assert game.players == ("Ada", "Bénédicte", "千代")
    assert game.rules == ma.Rules("classic", split_double=True, mystery_hand=True)
    assert game.over
    assert game.balances == (144_000, 308_000, 155_000)
    assert game.to_dict() == json.loads(VERSION_1.read_bytes())


def test_the_table_object_is_carried_along_and_not_shared():
    data = GAME.to_dict() | {"table": {"seats": [None, "Dealer", "custom"]}}
    game = ma.Game.from_dict(data)
    data["table"]["seats"].clear()
    game.to_dict()["table"].clear()
    game.undo()
    assert game.copy().to_dict()["table"] == {"seats": [None, "Dealer", "custom"]}


def test_no_line_of_a_save_is_long_enough_for_a_mail_program_to_break():
    assert max(map(len, TEXT.splitlines())) < 200


SAME_GAME = {
    "mark": codecs.BOM_UTF8 + TEXT.encode(),
    "two marks": codecs.BOM_UTF8 * 2 + TEXT.encode(),
    **{name: TEXT.encode(name) for name in ("utf-16", "utf-16-le", "utf-16-be", "utf-32")},
    "big-endian with mark": codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    "crlf": TEXT.replace("\n", "\r\n"),
    "cr": TEXT.replace("\n", "\r"),
    "padding": f"\n\n{TEXT}\x1a\0\0",
    "no-break spaces": TEXT.replace("\n ", "\n\u00a0"),
    "tabs and key order": json.dumps(GAME.to_dict(), indent="\t", sort_keys=True),
    "floats": json.dumps(json.loads(TEXT, parse_int=float)),
    "a note": changed(note="for Tuesday", score=float("nan")),
    "a field twice": TEXT.replace('"version": 1,', '"version": 1,' * 2),
}


@pytest.mark.parametrize("way", SAME_GAME)
def test_a_save_that_went_through_an_editor_is_the_same_game(load, way):
    assert snapshot(load(SAME_GAME[way])) == snapshot(GAME)


def test_a_save_in_the_western_windows_encoding_keeps_its_names(load):
    game = ma.Game(["Jörg", "Zoë", "€"])
    assert load(record.dumps(game.to_dict()).encode("cp1252")).players == game.players


def test_missing_rules_take_their_defaults():
    data = ma.Game(3).to_dict()
    del data["rules"]
    assert ma.Game.from_dict(data).rules == ma.Rules()


BAD_FILES = {
    "is empty": " \n",
    "is cut off": TEXT[:-40],
    "it is not JSON": "name,bid\nAda,12\n",
    "not readable text": b"\x89PNG\r\n\x1a\n\x8d\x81",
    'lacks "format"': '{"cells": [], "nbformat": 4}',
    "not valid JSON: .* at line 5": "\n\n" + TEXT.replace('"version": 1', '"version": one'),
    "curly quotes": TEXT.replace('"version"', "“version”"),
    "newer release .format version 2": changed(version=2, deck="in a new shape"),
    '"version" must be a number': changed(version="1"),
    "'version' is given twice": TEXT.replace('"version": 1,', '"version": 1, "version": 2,'),
    '"deck" is missing': changed(deck=...),
    "Did you mean 'rules'": changed(rules=..., Rule={"edition": "classic"}),
    "Did you mean 'split_double'": changed(rules={"split_doubles": True}),
    "3 to 5 players, not 2": changed(players=NAMES[:2]),
    "broken character": changed(players=["\ud800", "b", "c"]),
    "needs all 70 cards": changed(deck=[]),
    "move 1: Unknown verb 'ofer'. Did you mean 'offer'": changed(moves=[[0, "ofer", "yoko-open-1"]]),
    "move 1: 'bid' is followed by an amount": changed(moves=[[0, "bid"]]),
    "move 2: There is no seat 7": changed(moves=[GAME.to_dict()["moves"][0], [7, "pass"]]),
    "5000 digits": TEXT.replace('"version": 1', '"version": ' + "1" * 5000),
    "larger than 5 MB": TEXT + " " * record.MOST_BYTES,
    "nested too deep": "[" * 1_000_000,
    "it is nested too deep": '{"a":' * 500_000,
    "not valid JSON: Extra data": TEXT + "Sent from my phone",
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(load, cause):
    with pytest.raises(ma.RecordError, match=rf"game\.json.*{cause}"):
        load(BAD_FILES[cause])


def test_an_illegal_move_is_refused_with_its_number(load):
    data = on_sale("yoko-open-1").to_dict()
    data["moves"].append([2, "bid", 190_000])
    with pytest.raises(ma.RecordError) as caught:
        load(json.dumps(data))
    assert str(caught.value).endswith(
        "game.json, move 2: Cleo cannot bid 190,000: that is more than the 100,000 behind the screen."
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_cut_off_anywhere_is_refused(encoding):
    content = TEXT.rstrip().encode(encoding)
    for length in [*range(300), *range(300, len(content), 37)]:
        with pytest.raises(ma.RecordError, match=r"cut off|is empty|not JSON"):
            record.loads(content[:length], "game.json")


def test_a_huge_file_is_refused_before_it_is_parsed(load, monkeypatch):
    monkeypatch.setattr(record, "json", None)
    with pytest.raises(ma.RecordError, match="larger than"):
        load(b" " * (record.MOST_BYTES + 1))


def test_a_table_object_that_could_not_be_read_again_is_refused():
    deep = functools.reduce(lambda inner, _: [inner], range(sys.getrecursionlimit()), [])
    for table in ({"bot": print}, {"deep": deep}):
        with pytest.raises(ma.RecordError):
            ma.Game.from_dict(GAME.to_dict() | {"table": table})


@pytest.mark.parametrize("field", ["table", "rules", "players", "deck", "moves", "version"])
def test_a_field_nested_to_any_depth_opens_or_is_refused(field):
    for depth in range(50, 1100, 70):
        nest = "[" * depth + "]" * depth
        value = {"table": f'{{"a": {nest}}}', "moves": f'[[0, "bid", {nest}]]'}.get(field, nest)
        opens_or_is_refused(changed(**{field: "HERE"}).replace('"HERE"', value).encode())


def opens_or_is_refused(content):
    """Nothing but a RecordError may come out, and what opens can be saved and opened again."""
    try:
        game = ma.Game.from_dict(record.loads(content, "game.json"))
    except ma.RecordError as error:
        assert len(str(error)) < 500
    else:
        again = ma.Game.from_dict(record.loads(record.dumps(game.to_dict()).encode(), "again.json"))
        assert again.view(0) == game.view(0)


@fuzzing
@given(st.integers(0, len(TEXT.encode())), st.integers(0, 30), st.binary(max_size=8))
def test_damaged_bytes_open_or_are_refused(start, length, junk):
    content = TEXT.encode()
    opens_or_is_refused(content[:start] + junk + content[start + length :])


WORDS = st.sampled_from(["bid", "offer", "pass", "edition", "money", "rounds", "auction", "yoko-open-1"])
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | WORDS,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=5,
)


@pytest.mark.slow
@fuzzing
@given(st.data(), JSON)
def test_any_value_in_any_place_opens_or_is_refused(data, value):
    saved = holder = GAME.to_dict() | {"table": {"seats": [None]}}
    while True:
        key = data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
        if not isinstance(holder[key], dict | list) or data.draw(st.integers(0, 3)) == 0:
            break
        holder = holder[key]
    holder[key] = value
    opens_or_is_refused(json.dumps(saved).encode())


# Saves one game over another, and stops for good just before the nth call that touches the disk.
STALLING_SAVE = """
import sys
import modernart_widget as ma

game, calls_left = ma.Game.load(sys.argv[1]), int(sys.argv[3])
DISK_CALLS = {"write", "flush", "fsync", "__exit__", "chmod", "replace", "unlink"}

def stall(frame, event, function):
    global calls_left
    if event == "c_call" and function.__name__ in DISK_CALLS and not isinstance(function.__self__, str):
        calls_left -= 1
        if calls_left < 0:
            print("stalled", flush=True)
            sys.stdin.read()

sys.setprofile(stall)
game.save(sys.argv[2])
sys.setprofile(None)
"""


@pytest.mark.slow
def test_a_process_killed_at_any_step_of_a_save_leaves_the_old_file_or_the_new_one(tmp_path):
    path, left = tmp_path / "game.json", []
    games = {"old": GAME.to_dict(), "new": ma.Game.load(VERSION_1).to_dict()}
    for step in range(20):
        GAME.save(path)
        command = [sys.executable, "-c", STALLING_SAVE, VERSION_1, path, str(step)]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
            if not child.stdout.readline():
                break
            child.kill()
            child.wait()
        found = ma.Game.load(path).to_dict()
        assert found in games.values()
        left += [age for age, data in games.items() if data == found]
    assert child.returncode == 0
    assert (left[0], left[-1]) == ("old", "new")
