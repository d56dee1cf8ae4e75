"""What the lecture view of a pool sends its clients."""

from typing import Literal

from modernart_widget.wire.classroom_snapshots import Dot, Format
from modernart_widget.wire.messages import Phrase, Snapshot, Struct

Obstacle = Literal["open", "common", "few", "own", "unlike", "live"]


class Heading(Struct):
    """A format of the instructor's own has a `title`, and a `rule` that tells it from a namesake.

    Bids with different theories have a heading each: by `unit` wanted, by `sale`, and by the first `seat` of
    a kind of bidder. `live` ones were made in a room.
    """

    key: str
    kind: Literal["private", "common", "wallet", "cost"]
    format: Format
    market: str
    bidders: int
    reserve: float
    price: float | None
    robots: str
    live: bool
    units: int
    title: str | None = None
    rule: str = ""
    approximate: bool = False
    unit: int | None = None
    sale: int | None = None
    seat: int | None = None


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
    awaited: str | None  # a folder that does not exist yet
