import ast
import errno
import json
import pickle
import re
from pathlib import Path

import pytest

import modernart_widget as ma
from modernart_widget import _causes

ROOT = Path(__file__).parents[1]
ENGLISH = json.loads((ROOT / "js/src/locales/en/causes.json").read_bytes())


def test_every_cause_has_a_string_whose_blanks_it_fills_and_no_string_is_left_over():
    given = [(key, {"code"}) for key in _causes._BY_ERRNO.values()]
    for path in (ROOT / "modernart_widget").rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_bytes())):
            if getattr(getattr(call, "func", None), "id", "") == "because" and hasattr(call.args[0], "value"):
                facts = {keyword.arg for keyword in call.keywords} | {"cause" for _ in call.args[2:]}
                given.append((call.args[0].value, facts))
    assert {f"cause.{key}" for key, _ in given} == set(ENGLISH)
    unfilled = [key for key, facts in given if set(re.findall(r"{(\w+)}", ENGLISH[f"cause.{key}"])) - facts]
    assert unfilled == []


@pytest.mark.parametrize(
    ("change", "keys", "facts"),
    [
        ({"version": 2}, ["newer"], {}),
        ({"rules": {"edtion": "blitz"}}, ["in-field", "unknown"], {"word": "'edtion'"}),
        ({"rules": {"rounds": 9}}, ["in-field", "value"], {"value": "{'rounds': 9}"}),
        ({"players": ["Ada"]}, ["in-field", "seats"], {"seats": "1"}),
        ({"deck": ["yoko-open-1"] * 70}, ["in-field", "card-twice"], {"card": "yoko-open-1"}),
        ({"moves": [[0, "shout"]]}, ["move-form"], {"move": 1, "entry": "[0, 'shout']"}),
        ({"moves": [[0, "offer", "mona-lisa"]]}, ["move-illegal"], {"move": 1}),
        ({"moves": [[1, "pass"]]}, ["move-turn"], {"name": "Seat 0"}),
    ],
)
def test_a_bad_record_says_why_in_keys_and_facts_too(change, keys, facts):
    with pytest.raises(ma.RecordError) as caught:
        ma.Game.from_dict(ma.Game(3, seed=1).to_dict() | change)
    chain = [_causes.cause_of(pickle.loads(pickle.dumps(caught.value)))]
    chain += filter(None, [chain[0].inner])
    assert [cause.key for cause in chain] == keys
    assert facts.items() <= chain[-1].facts.items()


def test_an_error_of_the_system_is_named_by_its_number_and_not_by_its_english():
    full, odd = (_causes.cause_of(OSError(number, "English")) for number in (errno.ENOSPC, errno.EIO))
    assert (full.key, odd.key, odd.facts) == ("disk-full", "system", {"code": "EIO"})
