"""What the projector is sent of an experiment in a room. It has nothing of a round that is still open."""

from typing import Literal

from modernart_widget.wire.classroom_snapshots import Dot, Groups, Treatment
from modernart_widget.wire.messages import Struct


class Interval(Struct):
    """A mean, with its 95% interval if there are enough auctions for one."""

    mean: float
    low: float | None
    high: float | None


class Curse(Struct):
    """Of the `wins` by students, `losses` lost money. All else is a mean.

    `value`, `price`, `profit` and `winning_signal` are over those wins, and `signal` is over all who bid in
    those auctions.
    """

    wins: int
    losses: int
    value: float
    signal: float
    winning_signal: float
    price: float
    profit: Interval


class Theory(Struct):
    """What the equilibrium gives in the long run. `profit` is the winner's."""

    revenue: float
    efficiency: float
    profit: float


class Summary(Struct):
    """One treatment so far. In procurement the `revenue` is what the buyer pays.

    `efficiency` is the share of auctions won by those who value the lot most; a common value has none.
    `theory` is null until it is `revealed`, or if none is known. Of all `seats` in these auctions, robots bid
    in `robot_seats`, `absences` of them for a silent student.
    """

    rounds: int
    auctions: int
    seats: int
    robot_seats: int
    absences: int
    revenue: Interval | None
    efficiency: Interval | None
    curse: Curse | None
    revealed: bool
    approximate: bool
    theory: Theory | None


class Scatter(Struct):
    """The students' bids in one treatment: all `count` of them, or a sample with those that stand out.

    `curves` has the equilibrium for each series, once it is revealed. The axes are to `reach` these points
    from the start, so that they stand still then.
    """

    treatment: int
    dots: list[Dot]
    count: int
    curves: list[list[tuple[float, float]]]
    reach: list[tuple[float, float]]


class Leader(Struct):
    name: str
    place: int
    rounds: int
    profit: float


class Turnout(Struct):
    """Of the `students` in this phase, `answered` have bid or read. Of the `groups`, `finished` have ended.

    `clocks` of them have a clock running. The phase ends in `left` seconds at the latest, if that is known.
    """

    students: int
    answered: int
    groups: int
    finished: int
    clocks: int
    left: float | None


class LiveState(Struct):
    """`treatment` and `round` count from 1. `leaders` is null unless the instructor has asked for them.

    `fault` is the report on the instructor's rule or robot, if one has failed.
    """

    id: int
    stage: Literal["ready", "running", "over"]
    phase: Literal["rules", "bid", "result"]
    token: int
    paused: bool
    groups: Groups
    bid_time: float
    treatments: list[Treatment]
    treatment: int
    round: int
    turnout: Turnout
    summaries: list[Summary]
    scatter: Scatter
    leaders: list[Leader] | None
    fault: str | None
