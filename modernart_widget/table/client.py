"""What is one client's own at a table: above all the curtain, when several people share its screen."""

from dataclasses import dataclass, field

from modernart_widget.engine.cards import Auction
from modernart_widget.engine.game import Game
from modernart_widget.wire.messages import Client
from modernart_widget.wire.table_snapshots import Topic


def is_private(game: Game, seat: int) -> bool:
    """Whether this seat's decision needs its hand on screen, or must not be seen."""
    view = game.view(seat)
    if view.decision in ("offer", "add"):
        return bool(view.hand)  # that a hand is empty is public
    return view.decision == "bid" and view.auction is Auction.SEALED


class Curtain:
    """Everything public is decided on the spectator's view, so the screen changes hands only for secrets."""

    def __init__(self) -> None:
        self.seat: int | None = None  # whose hand and money show
        self.drawn_for: int | None = None  # who must say "it's me" before they do
        self.stops_timers = False
        self._peeker: int | None = None
        self._moves = -1
        self._scene: object = None

    def follow(self, game: Game, people: tuple[int, ...], open_hands: bool, epoch: int) -> None:
        in_open_auction = game.view(None).auction is Auction.OPEN
        # After a sale everyone wants to look, so nobody's hand stays up.
        scene = (epoch, people, open_hands, game.round, sum(map(len, game.galleries)))
        if (self._scene, self._moves) != (scene, game._move_count):
            self._peeker = None
            if scene != self._scene or self.seat not in game.to_act or in_open_auction:
                self.seat = None
            self._scene, self._moves = scene, game._move_count
        asked = [seat for seat in game.to_act if seat in people]
        self.drawn_for = None
        if len(people) == 1:
            self.seat = people[0]
        elif open_hands:
            self.seat = asked[0] if asked and not in_open_auction else None
        elif self.seat is None:
            self.drawn_for = self._peeker if self._peeker is not None else _next_in_private(game, asked)
        peeking = len(people) > 1 and self.seat is not None and (self.seat not in asked or in_open_auction)
        self.stops_timers = self.drawn_for is not None or peeking

    def lift(self, seat: int) -> None:
        if seat == self.drawn_for:
            self.seat, self._peeker = seat, None

    def peek(self, seat: int) -> None:
        """Somebody asks to look at their cards."""
        self.seat, self._peeker = None, seat

    def hide(self) -> None:
        self.seat = self._peeker = None


@dataclass(eq=False)
class TableClient(Client):
    curtain: Curtain = field(default_factory=Curtain)
    guide: bool = False
    explained: tuple[Topic, ...] = ()  # the topics of the guide that it has read
    guide_offered: bool = True  # until it has tried the guide, or said no
    hint_for: tuple[int, str] | None = None  # the seat and token of the decision that a hint was asked for
    settlement: int | None = None  # the round whose settlement it has yet to dismiss


def _next_in_private(game: Game, asked: list[int]) -> int | None:
    """Whoever offers the next lot closes their fist last, and so keeps the screen."""
    private = [seat for seat in asked if is_private(game, seat)]
    lot = game.view(None)._phase.lot
    offers_next = next((seat for seat in lot.clockwise if game.hands[seat]), None) if lot else None
    holds_it = lot.auctioneer if lot else None
    return min(private, key=lambda seat: (seat != holds_it, seat == offers_next), default=None)
