"""What an experiment and the lecture view send their clients."""

from typing import Literal

from modernart_widget.wire.messages import Phrase, Snapshot, Struct

Format = Literal[
    "english", "dutch", "first-price", "second-price", "all-pay", "once-around", "posted-price", "own"
]
Phase = Literal["name", "resume", "rules", "bid", "result", "debrief"]
ClockState = Literal["ready", "running", "paused", "stopped"]
Obstacle = Literal["open", "common", "few", "own", "unlike"]


class Draws(Struct):
    """`law` is the distribution's name, unless it is uniform."""

    low: float
    high: float
    law: str | None


class PrivateMarket(Struct, tag_field="kind", tag="private"):
    draws: list[Draws]


class WalletMarket(PrivateMarket, tag="wallet"):
    pass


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
    format: Format
    rounds: int
    bidders: int
    reserve: float
    price: float | None
    decimals: int
    step: float
    market: PrivateMarket | WalletMarket | CommonMarket
    rule: Rule | None
    drawn: str | None  # the docstring of the instructor's own draws; `market` then gives only their range


class Entry(Struct):
    """A round in the ledger. A `bid` of 0 is a pass, and null says that the clock stopped first."""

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


class PriceClock(Struct):
    state: ClockState
    tick: int
    price: float
    start: float
    end: float
    limit: float | None
    wait: float


class Ending(Struct):
    """`awards` has every bidder's, best bid first, if the format is the instructor's own."""

    winner: int | None
    tied: bool
    awards: list[Award]


class Sale(Struct):
    """`bids` has, by seat, the robots' bids that are public by now."""

    seat: int
    signal: float
    least: float
    bids: list[float | None]
    clock: PriceClock | None
    result: Ending | None


class Dot(Struct):
    """A bid on a chart. If the clock stopped first, `y` is only a `bound` on it. `won` may be unknown."""

    x: float
    y: float
    bound: bool
    won: bool | None
    theory: float | None = None
    name: str | None = None


class Expected(Struct):
    own: float
    theory: float


class Findings(Struct):
    """The debrief of one treatment."""

    robots: str
    dots: list[Dot]
    curve: list[tuple[float, float]] | None
    profit: float
    theory_profit: float | None
    expected: Expected | None
    approximate: bool


class ExperimentSnapshot(Snapshot, tag="experiment"):
    """`treatment` and `round` count from 1."""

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


class Download(Struct):
    """The reply that holds the results file."""

    name: str
    text: str


class Heading(Struct):
    """A format of the instructor's own has a `title`, and a `rule` that tells it from a namesake."""

    key: str
    kind: Literal["private", "common", "wallet", "cost"]
    format: Format
    market: str
    bidders: int
    reserve: float
    price: float | None
    robots: str
    title: str | None = None
    rule: str = ""
    approximate: bool = False


class Earnings(Struct):
    name: str
    rounds: int
    profit: float


class Matches(Struct):
    auctions: int
    revenue: float
    efficient: float
    theory: float | None


class ClassChart(Struct):
    """`obstacle` says why classmates' bids cannot be matched."""

    key: str
    dots: list[Dot]
    range: list[float]
    rounds: int
    students: int
    profit: float | None
    ranking: list[Earnings]
    revealed: bool
    curve: list[tuple[float, float]] | None
    obstacle: Obstacle | None
    match: Matches | None


class LectureSnapshot(Snapshot, tag="lecture"):
    live: bool
    groups: list[Heading]
    shown: ClassChart | None
    names: bool
    problem_count: int
    notes: list[Phrase]
    cause: Phrase | None  # why the folder cannot be read
