"""What a release offered, later ones offer too.

`released_names.json` has every public name, with the arguments of what can be called. Entries are only added:
`python -m tests.test_released_names` adds those that are new, and never changes one.
"""

import inspect
import json
from pathlib import Path

import pytest

import modernart_widget as ma
from modernart_widget import course

RECORD = Path(__file__).with_name("released_names.json")
MODULES = {
    "ma": ma,
    "bots": ma.bots,
    "events": ma.events,
    "arena": ma.arena,
    "lab": ma.lab,
    "course": course,
}
IPYWIDGETS = {"observe", "set_state"}  # overridden here, but not ours to promise


def arguments(thing):
    """As in a signature, with "*" before the keyword-only ones and "=" after those that have a default."""
    if inspect.isclass(thing) and thing is not ma.View:  # only a game makes views
        thing = thing.__init__ if inspect.isfunction(thing.__init__) else thing.__new__
    if not inspect.isroutine(thing) or not (thing.__module__ or "").startswith(ma.__name__):
        return ""
    parameters = [p for p in inspect.signature(thing).parameters.values() if p.name not in ("self", "cls")]
    named = [p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    words = [p.name + "=" * (p.default is not p.empty) for p in named]
    words.insert(sum(p.kind is not p.KEYWORD_ONLY for p in named), "*")
    return " ".join(words).removesuffix("*").strip()


def offered():
    names = {}
    for prefix, module in MODULES.items():
        for name in module.__all__:
            thing = getattr(module, name)
            names[f"{prefix}.{name}"] = arguments(thing)
            ours = [base for base in getattr(thing, "__mro__", ()) if base.__module__.startswith(ma.__name__)]
            for member in {member for base in ours for member in vars(base) if member[0] != "_"} - IPYWIDGETS:
                names[f"{prefix}.{name}.{member}"] = arguments(getattr(thing, member, None))
    return names


def still_accepts(released, now):
    def read(signature):
        by_place = signature.partition("*")[0].replace("=", "").split()
        words = signature.replace("*", "").split()
        return by_place, {word.rstrip("=") for word in words}, {word for word in words if word[-1] != "="}

    (old_places, old_names, old_required), (places, names, required) = read(released), read(now)
    return places[: len(old_places)] == old_places and old_names <= names and required <= old_required


@pytest.mark.parametrize(
    ("now", "compatible"),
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
def test_what_counts_as_a_break(now, compatible):
    assert still_accepts("bots rules= * seed=", now) == compatible


def test_every_released_name_still_takes_its_arguments():
    released, now = json.loads(RECORD.read_text()), offered()
    assert [name for name in released if name not in now] == []
    assert [name for name in released if not still_accepts(released[name], now[name])] == []


def test_every_public_name_is_on_record():
    assert sorted(set(offered()) - set(json.loads(RECORD.read_text()))) == []


if __name__ == "__main__":
    RECORD.write_text(json.dumps(offered() | json.loads(RECORD.read_text()), indent=1, sort_keys=True) + "\n")
