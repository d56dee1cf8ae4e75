"""What a release offered, later ones offer too. `tests/released_names.json` is the record."""

import json

import pytest

from tests.released.offered import RECORD, offered

RELEASED = json.loads(RECORD.read_text())


@pytest.fixture(scope="module")
def now():
    return offered()


def still_accepts(released, now):
    def read(signature):
        by_place = signature.partition("*")[0].replace("=", "").split()
        words = signature.replace("*", "").split()
        return by_place, {word.rstrip("=") for word in words}, {word for word in words if word[-1] != "="}

    (old_places, old_names, old_required), (places, names, required) = read(released), read(now)
    return places[: len(old_places)] == old_places and old_names <= names and required <= old_required


@pytest.mark.parametrize(
    ("later", "compatible"),
    [
        ("bots rules= * seed= workers=", True),
        ("bots= rules= seed=", True),
        ("bots rules=", False),
        ("rules= bots * seed=", False),
        ("bots * rules= seed=", False),
        ("bots rules * seed=", False),
        ("bots rules= * seed= workers", False),
    ],
)
def test_what_counts_as_a_break(later, compatible):
    assert still_accepts("bots rules= * seed=", later) == compatible


@pytest.mark.parametrize("part", RELEASED)
def test_nothing_is_gone_and_all_that_is_new_is_on_record(part, now):
    assert sorted(now[part]) == sorted(RELEASED[part])


def test_every_released_name_still_takes_its_arguments(now):
    released = RELEASED["arguments"].items()
    assert [name for name, old in released if not still_accepts(old, now["arguments"][name])] == []


@pytest.mark.parametrize("part", ["defaults", "exercises"])
def test_defaults_and_the_kind_of_answer_to_each_exercise_stay(part, now):
    assert {name: now[part].get(name) for name in RELEASED[part]} == RELEASED[part]


@pytest.mark.parametrize("frame", RELEASED["columns"])
def test_a_data_frame_keeps_its_index_and_its_columns_in_their_order(frame, now):
    released = RELEASED["columns"][frame]
    assert [column for column in now["columns"][frame] if column in released] == released
