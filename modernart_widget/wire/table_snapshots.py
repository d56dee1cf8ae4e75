"""What a table sends its clients. A card is its id, and what is by artist is in tableau order."""

from typing import Literal

from msgspec import field

from modernart_widget.engine.cards import Auction
from modernart_widget.wire.messages import Phrase, Snapshot, Struct, Whole

Topic = Literal[
    "aim",
    "value",
    "turn",
    "mystery",
    "end",
    "rank",
    "payout",
    "column",
    "open",
    "once-around",
    "sealed",
    "fixed-price",
    "double",
]


class Rules(Struct):
    edition: Literal["blitz", "classic"]
    rounds: Whole
    money: Whole
    split_double: bool = False
    mystery_hand: bool = False
    auction: Auction | None = None


class Action(Struct):
    """What a seat did, or is advised to do."""

    kind: Literal["offer", "add", "bid", "price", "buy", "pass", "reveal", "fist"]
    seat: int
    card: str | None = None
    amount: int | None = None


class Payment(Struct):
    to: int | None
    amount: int


class Sale(Struct):
    """`n` is its event's number, and `seat` the buyer."""

    n: int
    cards: list[str]
    auction: Auction
    auctioneer: int
    seat: int
    amount: int
    paid: list[Payment]
    fists: list[int] | None


class LogLine(Struct, omit_defaults=True):
    """One of an action, a sale and the start of a round. `n` is its event's number."""

    n: int
    action: Action | None = None
    sale: Sale | None = None
    round: int | None = None


class Seat(Struct):
    name: str
    cards: int
    gallery: list[str]
    last: Action | None
    money: int | None
    hand: list[str] | None


class Column(Struct):
    played: int
    rank: int | None
    pays: int
    tiles: list[int]


class Lot(Struct):
    cards: list[str]
    auction: Auction
    auctioneer: int
    high_bid: int
    high_bidder: int | None
    price: int | None
    value: int
    fist: int | None


class HandCard(Struct):
    card: str
    playable: bool
    ends: Literal["fifth", "last"] | None


class Standing(Struct):
    seat: int
    place: int
    money: int
    selling: int
    buying: int
    collecting: int


class Board(Struct):
    """One seat's view. `order` has the seats as they are asked for the lot, or were for the sale."""

    rules: Rules
    deal: list[int]
    round: int
    seat: int | None
    to_act: list[int]
    decision: Literal["offer", "add", "bid", "price", "buy", "reveal"] | None
    seats: list[Seat]
    artists: list[Column]
    mystery: int | None
    lot: Lot | None
    sale: Sale | None
    order: list[int]
    hand: list[HandCard]
    unseen: list[list[int]] | None
    log: list[LogLine]
    final: list[Standing] | None


class Rank(Struct):
    artist: int
    played: int
    tile: int
    earlier: int
    pays: int


class Purchase(Struct):
    cards: list[str]
    cost: int
    paid: int


class Settlement(Struct):
    """`seat` played or revealed the `card` that ended the round."""

    round: int
    seat: int
    card: str
    fifth: bool
    ranking: list[Rank]
    lots: list[list[Purchase]]


class Person(Struct):
    """A seat that the client plays. `limit` is its standing order, and 0 is "I'm out"."""

    seat: int
    token: str
    limit: int | None
    outbid: int | None


class SeatedBot(Struct):
    key: str
    name: str


class Countdown(Struct):
    call: int
    run: int


class Outcome(Struct):
    """What the lot pays if its artist ends in this `place`, or with none unranked."""

    place: int | None
    pays: int
    percent: int


class Hint(Struct):
    """`cards` are those in hand that the `action` means.

    There are `outcomes` while a lot is on sale. `chances` has each artist's, of each place, in percent.
    """

    action: Phrase
    reason: Phrase
    cards: list[str]
    outcomes: list[Outcome]
    chances: list[list[int]]


class Misstep(Struct):
    """A seat's `move` after `at` moves, with the hint that it would have got. `price` is what stood then."""

    at: int
    round: int
    lot: list[str]
    price: int | None
    move: Action
    hint: Hint
    cost: int


class Rung(Struct):
    """The next game that a result suggests. `level` is that of all its bots, unless they differ."""

    up: bool
    level: str | None


class Fault(Struct):
    seat: int
    bot: str
    report: str
    timed_out: bool
    still_running: bool
    view: list[tuple[str, str]]


class Options(Struct):
    pace: float
    countdown: float | None
    paused: bool
    open_hands: bool
    hints: bool
    guide: bool
    counting: bool
    shouting: bool


class Choices(Struct):
    """What the set-up screen offers: each level's styles, and names for bots."""

    levels: dict[str, list[str]]
    names: list[str]


class Leaving(Struct):
    """The question whether to keep the game that is about to be left, as `file`."""

    round: int
    moves: int
    over: bool
    file: str
    trouble: Phrase | None


class TableSnapshot(Snapshot, tag="table"):
    """The fields after `choices` are filled in for a manager only.

    `can_undo` says that a person has moved, and `undoes` whose decision this screen may take back now.
    """

    epoch: int
    board: Board
    bots: list[SeatedBot | None]
    people: list[Person]
    curtain: int | None
    countdown: Countdown | None
    settlement: Settlement | None
    hint: Hint | None
    passes_for_you: bool
    explained: list[Topic]
    offers_guide: bool
    options: Options
    choices: Choices
    fault: Fault | None = None
    printed: str = ""
    notices: list[Phrase] = field(default_factory=list)
    leaving: Leaving | None = None
    reopened: bool = False
    can_undo: bool = False
    undoes: int | None = None
    offers_classic: bool = False
    has_replay: bool = False
    rung: Rung | None = None


class Bookmark(Struct):
    """A sale to jump to, `at` so many moves."""

    at: int
    round: int
    cards: list[str]
    seat: int
    amount: int


class ReplaySnapshot(Snapshot, tag="replay"):
    board: Board
    at: int
    length: int
    running: bool
    open_hands: bool
    can_leave: bool
    sales: list[Bookmark]
    misstep: Misstep | None = None
    notices: list[Phrase] = field(default_factory=list)
    leaving: Leaving | None = None


class Artist(Struct):
    id: str
    name: str
    colour: str
    ink: str
    emblem: str
    paintings: dict[Auction, list[str]]


class Pictures(Struct):
    """Sent once. All 70 paintings are there, so they tell nothing about a hand."""

    artists: list[Artist]
    icons: dict[Auction, str]


class Missteps(Struct):
    """The reply to a review."""

    missteps: list[Misstep]


class SavedGame(Struct):
    """A file, `modified` at so many seconds since 1970. If it has `damage`, nothing else is known."""

    file: str
    modified: float
    players: list[str] = field(default_factory=list)
    round: int = 0
    rounds: int = 0
    moves: int = 0
    over: bool = False
    damage: Phrase | None = None


class Files(Struct):
    """The reply that lists the saved games."""

    games: list[SavedGame]


class Saved(Struct):
    """The reply to a save."""

    file: str
