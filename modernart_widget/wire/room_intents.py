"""What a device or the host's screen may ask of a room."""

from typing import Annotated, Literal

from msgspec import Meta

from modernart_widget.engine.rules import FEWEST_SEATS, MOST_SEATS
from modernart_widget.wire import live_intents, table_intents
from modernart_widget.wire.messages import FromAnyone, FromManager, FromPlayer, Struct, Text, Whole, by_type
from modernart_widget.wire.table_intents import LONGEST_WAIT
from modernart_widget.wire.table_snapshots import Rules


class Hello(Struct):
    """A socket's first message. The device draws its `key` once, and keeps it: it is the right to a seat.

    Every later message is an intent, with an `id` and the room's time `at` which it was sent.
    """

    key: Annotated[str, Meta(pattern=r"\A[0-9a-f]{32,64}\Z")]


class Join(FromAnyone):
    name: Text


class Claim(FromAnyone):
    """Asks the host for the seat of this name, on a new device. Null takes the request back."""

    name: Text | None = None


class Leave(FromAnyone):
    """The device is going for good: unless it comes back, the next match need not seat it."""


class Watch(FromAnyone):
    """For whoever has no game to play. Null goes back to one's own table, or to the list."""

    table: Whole | None = None


class TakeSeat(FromAnyone):
    table: Whole
    seat: Whole


class Back(FromPlayer):
    """Takes the seat back from the bot that stands in."""


class Look(FromPlayer):
    """Asks for all that this seat has seen, from which a `View` can be made."""


class Download(FromPlayer):
    pass


class Rename(FromManager):
    member: Whole
    name: Text


class Remove(FromManager):
    member: Whole


class HandOver(FromManager):
    """The answer to the claim with this `number`."""

    number: Text
    allow: bool


class Lock(FromManager):
    on: bool


class Lan(FromManager):
    on: bool


class Start(FromManager):
    match: Whole


class NewMatch(FromManager):
    """Sets up a match and starts it. `after` is the match on screen, so that two presses start one."""

    rules: Rules
    bots: Literal["easy", "normal", "tricky", "hard", "expert"]
    pace: Annotated[float, Meta(ge=0, le=LONGEST_WAIT)]
    move_time: Annotated[float, Meta(gt=0, le=LONGEST_WAIT)]
    seats: Annotated[int, Meta(ge=FEWEST_SEATS, le=MOST_SEATS)] | None = None
    same_deal: bool = False
    hints: bool = False
    after: Whole | None = None


class Rematch(FromManager):
    """Another match like this one, with a new deal; if `rung`, against the level on offer."""

    match: Whole
    rung: bool = False


class ShowCurrent(FromManager):
    """A widget that shows one match goes over to the one that the room is playing."""


class Pause(FromManager):
    on: bool


class Hints(FromManager):
    on: bool


class Stop(FromManager):
    match: Whole


class DismissTrouble(FromManager):
    pass


# What a table follows in a room. Its other intents, such as those that reach files, are unknown there.
AT_TABLE = {
    name: table_intents.BY_TYPE[name]
    for name in ("move", "order", "typing", "hint", "dismiss", "guide", "explained")
}
BY_TYPE = by_type(globals()) | AT_TABLE | live_intents.BY_TYPE
