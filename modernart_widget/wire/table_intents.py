"""What a client may ask of a table.

A seat's `token` and the table's `epoch` come from the snapshot. They tie a click to what was on screen.
"""

from typing import Annotated, Literal

from msgspec import Meta

from modernart_widget.engine.rules import MOST_SEATS
from modernart_widget.wire.messages import (
    FromAnyone,
    FromManager,
    FromPlayer,
    FromSeat,
    Struct,
    Text,
    Whole,
    by_type,
)
from modernart_widget.wire.table_snapshots import Rules, Topic

LONGEST_WAIT = 3_600


class Move(FromSeat):
    """A pass in an open auction names the bid that it `answers`, so that it cannot answer a later one."""

    token: Text
    verb: Literal["offer", "add", "bid", "price", "buy", "pass", "reveal"]
    card: Text | None = None
    amount: Whole | None = None
    answers: Whole | None = None


class Order(FromSeat):
    """Bid for me up to `limit`. 0 is "I'm out", and null takes the order back."""

    token: Text
    limit: Whole | None = None


class Hammer(FromSeat):
    """The shouting is over, with a last bid of `amount`, or with the bid that this `answers`."""

    token: Text
    amount: Whole | None = None
    answers: Whole | None = None


class Curtain(FromSeat):
    token: Text
    action: Literal["lift", "peek"]


class Review(FromSeat):
    pass


class Hide(FromPlayer):
    pass


class Typing(FromPlayer):
    """Somebody is making up a bid, or reaching for the button."""


class Hint(FromPlayer):
    show: bool


class Dismiss(FromAnyone):
    round: Whole


class Guide(FromAnyone):
    on: bool


class Explained(FromAnyone):
    topic: Topic


class Pace(FromManager):
    seconds: Annotated[float, Meta(ge=0, le=LONGEST_WAIT)]


class Countdown(FromManager):
    seconds: Annotated[float, Meta(ge=1, le=LONGEST_WAIT)] | None = None


class Switch(FromManager):
    name: Literal["paused", "openHands", "counting", "shouting"]
    on: bool


class Undo(FromManager):
    """`seat` is whose decision is to be taken back."""

    epoch: Whole
    seat: Whole


class Reseat(FromManager):
    """`player` is the key of a built-in bot, or null for a person."""

    seat: Whole
    player: Text | None = None


class Fault(FromManager):
    action: Literal["view", "retry"]


class KeepEdition(FromManager):
    pass


class DismissNotice(FromManager):
    pass


class Leave(FromManager):
    """The answer to a snapshot's `leaving`."""

    choice: Literal["keep", "discard", "stay"]


class Later(FromManager):
    """The answer to the offer of a numbered file in which play went on."""

    file: Text
    take: bool


class Files(FromManager):
    pass


class Save(FromManager):
    name: Text
    replace: bool = False


class Open(FromManager):
    epoch: Whole
    name: Text


class NewSeat(Struct):
    """`player` is as in `Reseat`. A user's own bot is named by the seat that it has now, in `keep`."""

    name: Text
    player: Text | None = None
    keep: Whole | None = None


class NewGame(FromManager):
    epoch: Whole
    seats: Annotated[list[NewSeat], Meta(max_length=MOST_SEATS)]
    rules: Rules


class Again(FromManager):
    """Another game at this table; if `classic`, in that edition; if `rung`, against the bots on offer."""

    epoch: Whole
    same_deal: bool = False
    classic: bool = False
    rung: bool = False


class LookBack(FromManager):
    """With `misstep`, the replay keeps the review's advice on that move on screen."""

    at: Whole
    seat: Whole | None = None
    misstep: bool = False


class Show(FromManager):
    """Switch between the live game and the replay."""

    replay: bool


class Go(FromManager):
    at: Whole


class Run(FromManager):
    running: bool


class Eyes(FromManager):
    seat: Whole | None = None
    open_hands: bool = False


class PlayOn(FromManager):
    pass


BY_TYPE = by_type(globals())
