"""Carries on a run that the first release began, with its file, its draws and its rounding.

That release named a file after the rounds too, and after each market's repr.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from modernart_widget.classroom.experiment import robots as rivals
from modernart_widget.classroom.experiment.plan import ID_LETTERS, Plan
from modernart_widget.classroom.experiment.sale import Sale
from modernart_widget.classroom.experiment.scale import Scale
from modernart_widget.classroom.experiment.store import file_name
from modernart_widget.classroom.experiment.treatment import MOST_ROUNDS, Treatment
from modernart_widget.classroom.results.markets import is_vague
from modernart_widget.classroom.results.reading import read
from modernart_widget.classroom.results.record import letters
from modernart_widget.classroom.results.sheets import Unreadable


def as_begun(plan: Plan, name: str, folder: Path | None) -> Plan:
    """The plan as that release had it, if this student has such a file and no newer one."""
    if folder is None or any(each.rule for each in plan.treatments):
        return plan
    try:
        if (folder / file_name(plan, name)).exists():
            return plan
        listed = any(folder.glob(file_name(replace(plan, old_id="*"), name)))
        for lean in (-1, 1):
            old = replace(plan, treatments=tuple(_as_rounded(each, lean) for each in plan.treatments))
            for id in _ids(old, other_lengths=listed):
                begun = replace(old, old_id=id)
                if (path := folder / file_name(begun, name)).exists() and _dealt_by(begun, name, path):
                    return begun
    except OSError:  # the student is told when the first round is saved
        pass
    return plan


def _as_rounded(treatment: Treatment, lean: int) -> Treatment:
    """A price that is 2.35 now was 2.3 or 2.4 then: `lean` says which to try."""
    auction, hair = treatment.auction, lean * treatment.scale.unit / 4
    scale = Scale.between(*auction.market._value_range())
    price = None if auction.price is None else max(scale.round(auction.price + hair), scale.unit)
    auction = replace(auction, reserve=scale.round(auction.reserve + hair), price=price)
    return replace(treatment, scale=scale, auction=auction)


def _ids(plan: Plan, *, other_lengths: bool) -> Iterator[str]:
    """That of this very call, and then of those with another `rounds=`, the longest first."""
    terms = [
        (t.format, repr(t.auction.market), rivals.title(t.robots), t.auction.reserve, t.auction.price)
        for t in plan.treatments
    ]

    def id_of(lengths: Sequence[int]) -> str:
        whole = [(*each[:2], rounds, *each[2:]) for each, rounds in zip(terms, lengths, strict=True)]
        return letters(repr((plan.seed, whole)), ID_LETTERS)

    now = [each.rounds for each in plan.treatments]
    yield id_of(now)
    for then in range(MOST_ROUNDS * other_lengths, 0, -1):
        for changed in sorted(set(now)):
            yield id_of([then if rounds == changed else rounds for rounds in now])


def _dealt_by(plan: Plan, name: str, path: Path) -> bool:
    """Where a repr fits many markets, only the draws tell whether the file is of this one."""
    try:
        rows = [row for row in read(path.read_bytes()) if is_vague(row.market)]
    except Unreadable:
        return True  # the store keeps it, and says so
    return all(Sale(plan, name, row.treatment, row.round).signal == row.signal for row in rows[:3])
