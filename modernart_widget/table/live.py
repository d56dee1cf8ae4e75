"""A game being played at a notebook's table."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from modernart_widget.engine.cards import Auction
from modernart_widget.engine.errors import IllegalMove
from modernart_widget.engine.events import FistClosed, Moved
from modernart_widget.engine.game import Game
from modernart_widget.engine.moves import PASS, Move
from modernart_widget.table.bots import BotRunner
from modernart_widget.table.client import TableClient
from modernart_widget.table.options import OPTIONS, Options
from modernart_widget.table.orders import OUT
from modernart_widget.table.playing import Playing, epochs
from modernart_widget.table.redefining import Source
from modernart_widget.table.seats import CUSTOM, Occupant
from modernart_widget.table.snapshots import coaching
from modernart_widget.table.timing import TIME_TO_BID, beats
from modernart_widget.wire.clock import Action
from modernart_widget.wire.host import Host
from modernart_widget.wire.messages import Phrase, phrase
from modernart_widget.wire.table_snapshots import Misstep

_LONGEST_BURST = 0.5  # seconds of bots moving at once, before clicks get a turn


class Decision(NamedTuple):
    seat: int
    after: int  # so many moves


class LiveGame(Playing):
    """Moves the bots, follows standing orders, runs the countdown and draws each client's curtain.

    Every move, from a click, a bot or a cell, goes through the game, which tells this. With no clock
    (a script) bots move at once and nothing waits. Call its methods inside a change of the host.
    """

    def __init__(
        self,
        host: Host[TableClient],
        game: Game,
        occupants: Sequence[Occupant],
        options: Options,
        save: Action,
    ) -> None:
        super().__init__(game, occupants, options, host.timer)
        self.bots = BotRunner(game, self.seating)
        self.offers_classic = False
        self.scripted = False  # a cell made the last move for a person, and may want to make the next
        self.reopened = False  # it was opened or resumed, and has been paused ever since
        self.notices: list[Phrase] = []  # for the manager. One with the fact `seat` is about that seat's bot.
        self._host, self._save = host, save
        self._stored = (self.epoch, 0)  # so many moves are kept elsewhere too, unless there was an undo since
        self._timed: object = None  # what the timer is running for
        self._seen = (game._branch, game._move_count, len(game.tableau))
        self.not_decisions: set[int] = set()  # the numbers of people's moves that were made for them
        self._paused_until_a_move = False
        self._reviews: dict[int, list[Misstep]] = {}  # by seat, until the game changes
        self._closed = False
        self._dismiss_for_all()
        game._watchers += (self._game_changed,)
        self.seating.watchers.append(self._seats_changed)
        options.observe(self._option_changed, names=OPTIONS)

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self.game._watchers = tuple(w for w in self.game._watchers if w != self._game_changed)
            self.seating.watchers.remove(self._seats_changed)
            self.options.unobserve(self._option_changed, names=OPTIONS)
            self.set_timers(False)

    # What a client has

    def undoable_by(self, client: TableClient) -> int | None:
        """Whose decision an undo would take back; None if that is not the person who has the screen."""
        if (decision := self.last_decision()) is None:
            return None
        is_public = client.curtain.seat is None or self.shows_hands(client)
        return decision.seat if is_public or decision.seat == client.curtain.seat else None

    def missteps(self, seat: int) -> list[Misstep]:
        if seat not in self._reviews:
            self._reviews[seat] = coaching.missteps(self.game, seat)
        return self._reviews[seat]

    def draw_curtains(self) -> None:
        for client in self._host.clients:
            client.curtain.follow(self.game, self.people(client), self.shows_hands(client), self.epoch)

    # What people do

    def play(self, seat: int, move: Move) -> None:
        self.scripted = False
        self.game.play(seat, move)

    def play_for(self, seat: int, move: Move) -> None:
        number = self.game._move_count
        self.game.play(seat, move)
        self.not_decisions.add(number)

    def give_time(self) -> None:
        """Somebody is making up a bid: the countdown starts again, and the price holds still for a moment."""
        self.countdown.restart()
        view = self.game.view(None)
        if self.timer.running and view.auction is Auction.OPEN:
            self.timer.start(max(TIME_TO_BID, self.options.pace * beats(view)), self._move_next)

    def reseat(self, seat: int, occupant: Occupant) -> None:
        self.seating.put(seat, occupant)
        if self._paused_until_a_move and occupant and seat in self.game.to_act:
            self.options.paused = False  # the bot is to make the move that is waited for

    def put_back(self, seat: int) -> None:
        """Seat a bot that failed again, as the cells now define it. Say so if that is as it was."""
        old, source = self.seating.occupants[seat], self.bots.sources.get(seat)
        assert old
        new, variable = source.newest() if source else (old, None)
        self.reseat(seat, new)
        if source and seat in self.bots.sources:
            self.bots.sources[seat] = Source(new, source)
        if new is old:
            self.notices.append(phrase("notice.same-code", bot=str(old.name), seat=seat))
        elif variable:
            self.notices.append(
                phrase("notice.new-code", variable=variable, name=self.game.players[seat], seat=seat)
            )

    def reopen(self) -> None:
        """An opened or resumed game waits until somebody moves or resumes it. In a script nobody could."""
        if not self._host.clock:
            self._dismiss_for_all()
        elif self.game._move_count and not self.game.over:
            self.options.paused = self._paused_until_a_move = self.reopened = True

    def go_on(self) -> None:
        """End the pause of a reopened game."""
        if self.reopened:
            self.options.paused = False

    def last_decision(self) -> Decision | None:
        """The last move that a person chose."""
        people, number = self.seating.people, self.game._move_count
        for event in reversed(self.game.events if people else ()):
            if isinstance(event, Moved | FistClosed):
                number -= 1
                if event.seat in people and number not in self.not_decisions:
                    return Decision(event.seat, number)
        return None

    def undo(self) -> None:
        if (decision := self.last_decision()) is None:
            raise IllegalMove("There is nothing to undo: no person at this table has moved yet.")
        self.game._rewind(decision.after)

    # What leaving the game would lose

    def mark_stored(self) -> None:
        self._stored = (self.epoch, self.game._move_count)

    def _stored_moves(self) -> int:
        epoch, moves = self._stored
        return moves if epoch == self.epoch else 0

    def has_unstored_moves(self) -> bool:
        return self.game._move_count > self._stored_moves()

    def has_unstored_decisions(self) -> bool:
        decision = self.last_decision()
        return decision is not None and decision.after >= self._stored_moves()

    # Following the game, its seats and the options

    def _game_changed(self) -> None:
        game, (branch, moves, rounds) = self.game, self._seen
        with self._host.changing():
            self._seen = (game._branch, game._move_count, len(game.tableau))
            if self._seen[:2] == (branch, moves):  # another table's answer to this move got here first
                return
            undone, settled = game._branch is not branch, self._seen[2] > rounds
            self.bots.failure = None
            self._reviews.clear()
            for client in self._host.clients:
                if settled and self._host.clock:
                    client.settlement = rounds + 1
                elif (
                    undone or client.manages or not self.people(client)
                ):  # a player reads on while others move
                    client.settlement = None
            if undone:
                self.epoch = next(epochs)
                self.not_decisions = {number for number in self.not_decisions if number < game._move_count}
                self.orders.clear()
                if not self.options.paused:  # else a bot would make its move again at once
                    self.options.paused = self._paused_until_a_move = True
            elif self._paused_until_a_move:
                self.options.paused = False
            self.orders.follow(game)

    def _seats_changed(self, seats: Sequence[int]) -> None:
        with self._host.changing():
            for seat in seats:
                self.bots.forget(seat)
                self.orders.give(seat, None)
            self.notices = [
                notice
                for notice in self.notices
                if notice.facts.get("seat") not in seats or notice.facts.get("count", 1) != 1
            ]

    def _option_changed(self, change: object) -> None:
        with self._host.changing():
            self._paused_until_a_move &= self.options.paused
            self.reopened &= self.options.paused

    # Bots and timers

    def move_at_once(self, *, hurry: bool = False, patient: bool = False) -> None:
        """Make the moves that need no timer.

        hurry: go past the pace, a pause and any settlement, until a person is next to move.
        patient: do not break off a long run of bots that move at once.
        """
        clock, deadline = self._host.clock, time.monotonic() + _LONGEST_BURST
        self.scripted |= hurry
        while not self._closed and (patient or hurry or not clock or time.monotonic() < deadline):
            if hurry:
                self._dismiss_for_all()
            elif self._held() or (clock and self.options.pace):
                return
            if self.bots.failure or self._next_automatic() is None:
                return
            self._move_next()

    def set_timers(self, in_sight: bool) -> None:
        view, options, seat = self.game.view(None), self.options, self._next_timed()
        curtained = any(client.curtain.stops_timers for client in self._host.clients)
        running = in_sight and not (self._held() or curtained or self._closed)
        timed = (self.epoch, self.game._move_count, seat, options.pace)
        if not running or seat is None:
            self.timer.stop()
        elif not self.timer.running or timed != self._timed:
            self._timed = timed
            self.timer.start(options.pace * beats(view), self._move_next)
        shouting = options._shouting and len(self.seating.people) > 1
        bid_stands = view.auction is Auction.OPEN and view.high_bid > 0
        reading = any(map(self.shows_hint, self._host.clients))
        if running and seat is None and bid_stands and options.countdown and not (shouting or reading):
            self.countdown.keep_running((self.epoch, view.lot, view.high_bid), options.countdown)
        else:
            self.countdown.stop()

    def _held(self) -> bool:
        """A settlement waits for the managers and the players, and for spectators only if there are none."""
        clients = self._host.clients
        awaited = [client for client in clients if client.manages or self.people(client)] or clients
        return self.options.paused or bool(self.bots.failure) or any(client.settlement for client in awaited)

    def _dismiss_for_all(self) -> None:
        for client in self._host.clients:
            client.settlement = None

    def _follows_order(self, seat: int) -> bool:
        """Who is out passes only once nobody else at their screen may bid, and can come back until then."""
        limits = self.orders.limits
        if limits.get(seat) != OUT:
            return seat in limits
        company = (
            other for client in self._host.clients if seat in client.seats for other in self.people(client)
        )
        return all(other in limits for other in company if other in self.game.to_act)

    def _next_automatic(self) -> int | None:
        people = self.seating.people
        return next(
            (seat for seat in self.game.to_act if seat not in people or self._follows_order(seat)), None
        )

    def cannot_add(self) -> int | None:
        """Alone among bots, a person who has no card to add has nothing to hide, and need not click."""
        if self.scripted or len(self.seating.people) != 1 or self.game.to_act != self.seating.people:
            return None
        view = self.game.view(self.game.to_act[0])
        return view.seat if view.decision == "add" and len(view.legal_moves) == 1 else None

    def _next_timed(self) -> int | None:
        seat = self._next_automatic()
        return self.cannot_add() if seat is None else seat

    def _move_next(self) -> None:
        if (seat := self._next_timed()) is None:
            return
        if self.seating.keys[seat] == CUSTOM:
            self._save()  # a user's code may take the kernel down
        if seat in self.seating.people:
            move = self.orders.move_of(seat, self.game) if seat in self.orders.limits else PASS
            self.play_for(seat, move)
        elif (choice := self.bots.move_of(seat, self.options.move_timeout)) is not None:
            self.game.play(seat, choice)

    def _count_out(self) -> None:
        self.pass_for(self.seating.people, decided=True)

    def _count_unseen(self) -> None:
        for client in self._host.clients:
            client.in_sight = False
