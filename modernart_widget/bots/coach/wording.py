"""The coach's sentences, as keys and facts. The table words them in any language, and this in English."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from modernart_widget.bots.coach.chances import Outcome
from modernart_widget.bots.expert.position import FORMATS
from modernart_widget.bots.expert.reading import form_of
from modernart_widget.engine.cards import Card
from modernart_widget.engine.view import View

PLACES = ("first", "second", "third")


class Sentence(NamedTuple):
    """`key` names a string in the locales' coach.json. The fact `card` is a card's id."""

    key: str
    facts: Mapping[str, int | str]
    cause: "Sentence | None" = None  # it fills the blank {cause}


def say(key: str, /, **facts: int | str) -> Sentence:
    return Sentence(f"coach.{key}", facts)


@cache
def english() -> dict[str, str]:
    """The front end's own strings, which its build copies here."""
    strings: dict[str, str] = json.loads(files(__package__).joinpath("english.json").read_bytes())
    return strings


def in_english(sentence: Sentence, view: View) -> str:
    key, facts, cause = sentence
    blanks = {name: f"{fact:,}" if isinstance(fact, int) else fact for name, fact in facts.items()}
    if "card" in facts:
        card = Card(str(facts["card"]))
        blanks["card"] = f"{card.artist.label} ({FORMATS[form_of(card, view.rules)].value})"
    if cause:
        blanks["cause"] = in_english(cause, view)
    singular = english().get(f"{key}.one") if facts.get("count") == 1 else None
    return (singular or english()[key]).format_map(blanks)


def outcomes_in_english(outcomes: Sequence[Outcome], artist: str) -> str:
    """Such as "It pays 60,000 if Yoko comes first (70%), or nothing if unranked (30%)." """
    parts: list[str] = []
    for place, pays, percent in outcomes:
        if percent and place:
            parts.append(f"{pays:,} if {'' if parts else f'{artist} comes '}{PLACES[place - 1]} ({percent}%)")
        elif percent:
            parts.append(f"nothing if {'' if parts else f'{artist} is '}unranked ({percent}%)")
    *most, last = parts
    return f"It pays {', '.join(most)}, or {last}." if most else f"It pays {last}."
