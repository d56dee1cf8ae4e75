"""Who meets whom in a round, and what the lot is worth to them."""

import math
import random
from collections.abc import Mapping, Sequence

import numpy as np

from modernart_widget.classroom.experiment.treatment import Treatment
from modernart_widget.classroom.live.plan import fewest_bidders
from modernart_widget.classroom.live.records import Bidding, GroupRecord, Seating
from modernart_widget.lab.markets import MOST_BIDDERS


def strangers(students: Sequence[int], size: int, rng: random.Random) -> Seating:
    """As few groups as can be, whose numbers of students differ by one at most."""
    order, count = rng.sample(students, len(students)), math.ceil(len(students) / size)
    groups: Seating = [[*order[number::count], *[None] * size][:size] for number in range(count)]
    return [rng.sample(group, size) for group in groups]


def whole_class(students: Sequence[int], treatment: Treatment, rng: random.Random) -> Seating:
    count = max(math.ceil(len(students) / MOST_BIDDERS), 1)
    return strangers(students, max(math.ceil(len(students) / count), fewest_bidders(treatment)), rng)


def partners(kept: Seating, students: Sequence[int], size: int, rng: random.Random) -> Seating:
    """The groups so far, if they are of this size. Newcomers get the robots' seats, and then new groups."""
    kept = [group for group in kept if len(group) == size]
    seated = {student for group in kept for student in group}
    new = [student for student in students if student not in seated]
    filled = [[new.pop() if student is None and new else student for student in group] for group in kept]
    return filled + strangers(new, size, rng)


def of_partners(kept: Seating, students: Sequence[int], treatment: Treatment, round: int) -> Seating:
    """A robot keeps the seat of whoever is not there. Where the order matters, all move up each round."""
    auction, here = treatment.auction, set(students)
    turn = round % treatment.bidders if auction.bids_in_turn or auction.posts_price else 0
    return [
        [student if student in here else None for student in group[turn:] + group[:turn]] for group in kept
    ]


def dealt(
    treatment: Treatment,
    place: tuple[int, int, int],
    seating: Seating,
    names: Mapping[int, str],
    rng: random.Random,
) -> list[GroupRecord]:
    """A record for each group that has a student. `place` comes with its treatment and round."""
    market, size = treatment.auction.market, max(len(seating), 2)  # SciPy gives a single draw another shape
    draw = market._draw(np.random.default_rng(rng.getrandbits(128)), size)
    records = []
    for column, students in enumerate(seating):
        if any(student is not None for student in students):
            signals, values = (
                np.reshape(amounts, (len(students), -1)).tolist()
                for amounts in treatment.rounded(draw, column)
            )
            known = [None if student is None else names[student] for student in students]
            sale = Bidding([None] * len(students), [student is None for student in students])
            luck = rng.getrandbits(48)
            records.append(GroupRecord(*place, column + 1, students, known, signals, values, luck, [sale]))
    return records
