"""What the instructor asked for: a sequence of treatments."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from modernart_widget._numbers import count
from modernart_widget._spelling import brief, unknown
from modernart_widget.classroom.experiment import markets
from modernart_widget.classroom.experiment import robots as rivals
from modernart_widget.classroom.experiment.treatment import Treatment
from modernart_widget.classroom.results.record import letters
from modernart_widget.lab.formats import FORMATS
from modernart_widget.lab.formats.base import Design

Treatments = str | Design | Mapping[str, Any] | Sequence[str | Design | Mapping[str, Any]]

MOST_TREATMENTS = 12
ID_LETTERS = 6


def _for_one_student(**terms: Any) -> Treatment:
    markets.check_playable(terms["format"], terms["market"])
    return Treatment.of(**terms)


@dataclass(frozen=True)
class Plan:
    treatments: tuple[Treatment, ...]
    seed: int
    old_id: str | None = None  # of a run that the first release began

    @classmethod
    def of(
        cls,
        given: Treatments,
        seed: int,
        shared: Mapping[str, Any],
        folder: Path | None = None,
        make: Callable[..., Treatment] = _for_one_student,
    ) -> Self:
        """`shared` holds the terms of a treatment that does not state its own."""
        items = list(given) if isinstance(given, list | tuple) else [given]
        count("The number of treatments", len(items), 1, MOST_TREATMENTS)
        seed = count("seed", seed, 0)
        terms = [_own_terms(item, shared) for item in items]
        some_posted = any(map(_posts_price, terms))
        treatments = []
        for place, own in enumerate(terms, 1):
            unpriced = {"price": None} if some_posted and not _posts_price(own) else {}
            try:
                treatments.append(make(**{**shared, **unpriced, **own}, folder=folder))
            except (TypeError, ValueError) as error:
                if len(items) > 1:
                    error.args = (f"Treatment {place}: {error}",)
                raise
        return cls(tuple(treatments), seed)

    @cached_property
    def id(self) -> str:
        """The number of rounds is no part of it, so that a call with more carries on."""
        if self.old_id:
            return self.old_id
        terms = [
            (
                (t.format, t.rule.digest) if t.rule else t.format,
                markets.fingerprint(t.auction.market),
                rivals.title(t.robots),
                t.auction.reserve,
                t.auction.price,
            )
            for t in self.treatments
        ]
        return letters(repr((self.seed, terms)), ID_LETTERS)

    @cached_property
    def fingerprint(self) -> str:
        return "".join(rivals.fingerprint(robot) for each in self.treatments for robot in each.robots)

    @property
    def deck(self) -> str:
        """With a name it decides the draws. Whatever starts a fresh go changes it, so none are met twice."""
        return str(self.seed) if self.old_id else f"{self.seed} {self.id} {self.fingerprint}"

    @property
    def places(self) -> list[tuple[int, int]]:
        """The treatment and the round of each auction, both counted from 1."""
        numbered = enumerate(self.treatments, 1)
        return [(place, round) for place, each in numbered for round in range(1, each.rounds + 1)]


def _posts_price(terms: Mapping[str, Any]) -> bool:
    """False for what is no format: its own treatment says so."""
    format = FORMATS.get(str(terms["format"]))
    return format is not None and format.posts_price


def _own_terms(item: object, shared: Mapping[str, Any]) -> dict[str, Any]:
    if not isinstance(item, Mapping):
        return {"format": item}
    for key in item:
        if key != "format" and key not in shared:
            raise TypeError(unknown("term of a treatment", key, ["format", *shared]))
    if "format" not in item:
        raise TypeError(f'A treatment needs a format, as in {{"format": "dutch"}}, but is {brief(item)}.')
    return dict(item)
