"""What an experiment sends a student, who plays alone or in a room. A bid or an offer of 0 is a pass."""

from typing import Literal

from modernart_widget.wire.messages import Phrase, Snapshot, Struct

Format = Literal[
    "english",
    "dutch",
    "first-price",
    "second-price",
    "all-pay",
    "once-around",
    "posted-price",
    "uniform-price",
    "discriminatory",
    "vickrey",
    "sequential-first-price",
    "sequential-second-price",
    "own",
]
Phase = Literal["name", "resume", "late", "rules", "bid", "result", "debrief"]
ClockState = Literal["ready", "running", "paused", "stopped"]
Groups = Literal["strangers", "partners", "all"]


class Draws(Struct):
    """`law` is the distribution's name, unless it is uniform."""

    low: float
    high: float
    law: str | None


class PrivateMarket(Struct, tag_field="kind", tag="private"):
    draws: list[Draws]


class WalletMarket(PrivateMarket, tag="wallet"):
    pass


class CostMarket(PrivateMarket, tag="cost"):
    """Procurement: the lowest offer wins, and the `reserve` is the most that the buyer pays."""


class CommonMarket(Struct, tag_field="kind", tag="common"):
    low: float
    high: float
    noise: float


class Award(Struct):
    """What one bid gets and pays. A `bid` of 0 is a pass."""

    seat: int
    bid: float
    prize: float
    payment: float


class Rule(Struct):
    """A format of the instructor's own. Each of the `examples` is a made-up auction, best bid first."""

    name: str  # empty if it has none
    description: str
    prizes: list[float]
    decimals: int  # of payments and profits
    examples: list[list[Award]]
    threshold: float | None  # only in Myerson's auction: the student's lowest bid that can win


class Treatment(Struct):
    """`units` are on sale, and a bidder wants `demand` of them.

    `series` says what sets a chart's dots and curves apart: a bidder's first and later units, the sales of a
    sequence, or the kinds of unlike bidders, in the order of their first seats.
    """

    format: Format
    rounds: int
    bidders: int
    reserve: float
    price: float | None
    decimals: int
    step: float
    market: PrivateMarket | WalletMarket | CostMarket | CommonMarket
    rule: Rule | None
    drawn: str | None  # the docstring of the instructor's own draws; `market` then gives only their range
    units: int
    demand: int
    series: Literal["unit", "sale", "seat"] | None


class Entry(Struct):
    """A line in the ledger: a round, or one `unit` or sale of it.

    A null `bid` says that the clock stopped first, or that the student was `absent`.
    """

    treatment: int
    round: int
    signal: float
    bid: float | None
    won: bool
    price: float | None
    value: float
    profit: float
    prize: float | None
    payment: float | None
    unit: int
    absent: bool


class PriceClock(Struct):
    state: ClockState
    tick: int
    price: float
    start: float
    end: float
    limit: float | None
    wait: float


class Ending(Struct):
    """`tied` says that a lottery decided between the student's bid and another.

    A format of the instructor's own, or one that sells several units at once, has `awards`, best bid first.
    Of a large group they are only the first few and the student's.
    """

    winner: int | None
    tied: bool
    awards: list[Award]


class Sale(Struct):
    """`bids` has, by seat, the rivals' bids that are public by now.

    A bid above `doubtful`, or an offer below it, is likely to be mistyped.
    """

    seat: int
    signal: float
    least: float
    bids: list[float | None]
    clock: PriceClock | None
    result: Ending | None
    doubtful: float


class Dot(Struct, omit_defaults=True):
    """A bid on a chart. If the clock stopped first, `y` is only a `bound` on it. `won` may be unknown.

    A manager can set it `aside` by its `id`.
    """

    x: float
    y: float
    bound: bool
    won: bool | None
    theory: float | None = None
    name: str | None = None
    series: int = 0
    id: str | None = None
    aside: bool = False


class Expected(Struct):
    own: float
    theory: float


class Findings(Struct):
    """The debrief of one treatment. It has an equilibrium curve for each series, or none."""

    robots: str
    dots: list[Dot]
    curves: list[list[tuple[float, float]]]
    profit: float
    theory_profit: float | None
    expected: Expected | None
    approximate: bool


class GroupClock(Struct):
    """A group's price clock, which each screen runs by itself. At tick n it shows `start` + n × `step`.

    It has left `tick` behind by one for each `interval` of the seconds `elapsed` when this was sent, which
    are negative while it is about to go. It ends at the `last` tick, and its dial at `end`. A click may
    take `allowance` seconds to arrive, and so news of the rivals is that much behind the price.
    """

    state: Literal["ready", "running", "paused"]
    start: float
    step: float
    end: float
    last: int
    tick: int
    interval: float
    elapsed: float
    allowance: float


class GroupSale(Struct):
    """What a round in a room adds to a `Sale`.

    `signals` has a value for each unit wanted. `own` are the student's bids in this sale, once they are in.
    On a clock that is a limit or a click, and an empty list is a student who is in without either. `turn` is
    the seat that is to bid in a once-around. `prices` are those of a sequence's finished sales, null if
    unsold, and `bought_in` is the one that the student won, from 1. Robots bid in the seats `robots`: if the
    student's own is among them, they were absent.
    """

    signals: list[float]
    most: float
    own: list[float] | None
    turn: int | None
    prices: list[float | None]
    bought_in: int | None
    robots: list[int]
    clock: GroupClock | None


class Standing(Struct):
    place: int
    of: int


class InRoom(Struct):
    """`asked` says that the room waits for this student, to bid or to have read.

    It goes on in `left` seconds at the latest. That is null if it is not known, and stands still in a pause.
    There is a `standing` while the instructor shows the leaderboard. `allowance` is that of every clock.
    """

    id: int
    groups: Groups
    paused: bool
    asked: bool
    left: float | None
    sale: GroupSale | None
    standing: Standing | None
    allowance: float


class ExperimentSnapshot(Snapshot, tag="experiment"):
    """`treatment` and `round` count from 1. Who has come to a `room` in mid-round is "late"."""

    phase: Phase
    token: int
    name: str
    treatments: list[Treatment]
    treatment: int
    round: int
    ledger: list[Entry]
    painting: str
    sale: Sale | None
    debrief: list[Findings] | None
    file: str | None
    notice: Phrase | None
    room: InRoom | None = None


class Download(Struct):
    """The reply that holds the results file."""

    name: str
    text: str
