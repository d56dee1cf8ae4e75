"""What a room sends to a device, and to the host's screen. Tables are numbered from 1."""

from typing import Literal

from modernart_widget.engine.cards import Auction
from modernart_widget.wire.classroom_snapshots import ExperimentSnapshot
from modernart_widget.wire.live_snapshots import LiveState
from modernart_widget.wire.messages import Phrase, Reply, Snapshot, Struct
from modernart_widget.wire.table_snapshots import LogLine, Rules, Rung, TableSnapshot


class Presence(Struct):
    """A person at a table. In `left` seconds a harmless move is made for them, as it was `misses` times."""

    seat: int
    away: bool
    stood_in: bool
    misses: int
    left: float | None


class Reading(Struct):
    """A settlement waits for these seats, for `left` seconds at most. That is null in a pause."""

    seats: list[int]
    left: float | None


class AtTable(Struct):
    """The table that a client plays at, or watches."""

    number: int
    snapshot: TableSnapshot
    people: list[Presence]
    reading: Reading | None


class Progress(Struct):
    """One table in a list. Bots have the seats in `free`, and one artist has had `played` cards at most."""

    number: int
    names: list[str]
    free: list[int]
    away: list[int]
    round: int
    played: int
    sold: int
    over: bool


class Placing(Struct):
    """A seat of a finished table. Its peers held the same cards; without `sameDeal`, they sat at its table.

    `place` is among the `peers`, itself included, and `lead` is its money less their mean.
    """

    name: str
    table: int
    seat: int
    bot: bool
    money: int
    place: int
    peers: int
    lead: int


class Prices(Struct):
    """One auction type across all tables, by the painting. `paid` is what the settled ones were worth."""

    auction: Auction
    lots: int
    mean: int
    latest: list[int]
    settled_mean: int | None
    paid: int | None


class Setup(Struct):
    """`bots` is a level, or null for bots from a cell."""

    rules: Rules
    seats: int | None
    same_deal: bool
    bots: str | None
    pace: float
    move_time: float


class MatchState(Struct):
    """A device gets a few of the `tables`, or none while it plays, and the `standings` that concern it."""

    id: int
    stage: Literal["ready", "running", "over"]
    setup: Setup
    paused: bool
    hints: bool
    table_count: int
    tables: list[Progress]
    standings: list[Placing]


class Me(Struct):
    name: str
    table: int | None
    seat: int | None
    can_download: bool


class Claimed(Struct):
    """A device asks for the seat of `name`. It shows the `number`, so that the host can tell which it is."""

    name: str
    number: str


class RoomSnapshot(Snapshot, tag="room"):
    """A device's. Until it has joined it has no `me`, and learns nothing of the others.

    `names` are the latest of the `count` who have come. `parted` says why it has no seat, if it had or asked.
    `experiment_due` says that an experiment is waiting to be started, or for its code.
    """

    title: str
    locked: bool
    me: Me | None = None
    claim: Claimed | None = None
    parted: Literal["removed", "moved", "denied"] | None = None
    count: int = 0
    names: tuple[str, ...] = ()
    match: MatchState | None = None
    table: AtTable | None = None
    experiment: ExperimentSnapshot | None = None
    experiment_due: bool = False


class Member(Struct):
    """Who is `gone` has been away for long, and gets no seat when a match starts."""

    id: int
    name: str
    away: bool
    table: int | None
    gone: bool


class Door(Struct):
    """How to get in. `qr` is the link's code, as rows of 0 and 1 with no margin.

    `others` are the links by this machine's other addresses. `visited` says that a device has found the page.
    `notice` says what keeps the players out, and what to do about it.
    """

    link: str
    qr: list[str]
    reach: Literal["local", "lan", "public", "hub"]
    others: list[str]
    visited: bool
    notice: Phrase | None = None


class BotFault(Struct):
    """A bot from a cell has failed `count` times. If it is `retired`, one of ours plays its seats."""

    bot: str
    report: str
    count: int
    retired: bool


class ProjectorSnapshot(Snapshot, tag="projector"):
    """The host's, which a whole class may be looking at. It has a `match`, a `live` experiment, or neither.

    `busy` says that another is running.
    """

    title: str
    door: Door
    locked: bool
    members: list[Member]
    claims: list[Claimed]
    match: MatchState | None
    busy: bool
    prices: list[Prices]
    table: AtTable | None
    faults: list[BotFault]
    trouble: Phrase | None
    closed: bool = False
    live: LiveState | None = None
    rung: Rung | None = None


class Frame(Struct, omit_defaults=True):
    """One message to a screen, at the room's time `now`. What is missing is as it was."""

    now: float
    snapshot: RoomSnapshot | ProjectorSnapshot | None = None
    past_log: list[LogLine] | None = None
    reply: Reply | None = None


class GameFile(Struct):
    """The reply to a download."""

    name: str
    text: str


class Seen(Struct):
    """The reply to a look: the moves as in a saved game, but another seat's closed fist as a pass.

    `revealed` are the cards turned up from the mystery hand.
    """

    token: str
    seat: int
    rules: Rules
    players: list[str]
    hand: list[str]
    revealed: list[str]
    moves: list[list[int | str]]
