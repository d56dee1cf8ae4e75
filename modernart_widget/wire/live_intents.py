"""What a student or the instructor may ask of an experiment in a room."""

from typing import Annotated, Literal

from msgspec import Meta

from modernart_widget.wire.messages import Amount, FromAnyone, FromManager, Text, Whole, by_type

Amounts = Annotated[list[Amount], Meta(max_length=20)]


class FromBidder(FromAnyone):
    """The `token` is the snapshot's. It changes with the question, so a second click answers nothing."""

    token: Whole


class Ready(FromBidder):
    """Has read the rules, or the result."""


class PlaceBid(FromBidder):
    """One amount for each unit wanted. 0 passes, on a clock too, and any other accepts a posted price."""

    amounts: Amounts


class Enter(FromBidder):
    """Is in for the clock. Until it has reached the `limit`, that can be set anew."""

    limit: Amount | None = None


class StopClock(FromBidder):
    """Buys, or drops out, at the `tick` that was on screen."""

    tick: Whole


class Answer(FromBidder):
    """A strategy's bids, which the room rounds as it does a robot's. Null sits the round out.

    One that will think again says how many `dropouts` it has seen. Strategies alone wait for no clock.
    """

    amounts: Amounts | None = None
    dropouts: Whole | None = None


class DownloadResults(FromAnyone):
    """A student's own, once it is over. The instructor gets the class's."""


class Steer(FromManager):
    """The `token` is the projector's, so that two presses close one round, or skip one treatment.

    "close" stops waiting: for the readers, for the bids, or for those who are not yet in for the clock.
    """

    action: Literal["start", "close", "more-time", "pause", "resume", "skip", "stop"]
    token: Whole


class ShowTreatment(FromManager):
    """Null follows the one that is being played."""

    treatment: Whole | None = None


class ShowTheory(FromManager):
    treatment: Whole
    on: bool


class ShowLeaders(FromManager):
    on: bool


class SetAside(FromManager):
    dot: Text
    on: bool


BY_TYPE = by_type(globals())
