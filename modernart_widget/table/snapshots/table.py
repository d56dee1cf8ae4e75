"""One client's whole snapshot of a live game, or of a replay."""

from modernart_widget._spelling import brief
from modernart_widget.bots.levels import LEVELS, styles
from modernart_widget.engine.events import Sold
from modernart_widget.engine.view import View
from modernart_widget.table.bots import Failure
from modernart_widget.table.client import TableClient
from modernart_widget.table.ladder import rung_after
from modernart_widget.table.live import LiveGame
from modernart_widget.table.playing import Playing
from modernart_widget.table.replay import Playback
from modernart_widget.table.seats import GALLERIES
from modernart_widget.table.snapshots import history
from modernart_widget.table.snapshots.board import board, for_seat
from modernart_widget.wire import table_snapshots as wire

_VIEW_FIELDS = [name for name, field in vars(View).items() if isinstance(field, property)]
_LONGEST_FIELD = 400
_CHOICES = wire.Choices({level: list(styles(level)) for level in LEVELS}, list(GALLERIES))


def table_snapshot(live: Playing, client: TableClient) -> wire.TableSnapshot:
    view, options, countdown = live.view(client), live.options, live.countdown
    open_hands, counting = live.shows_hands(client), options._counting and client.manages
    people, settled = live.people(client), live.settlement(client)
    return wire.TableSnapshot(
        epoch=live.epoch,
        board=for_seat(
            live.public_board(), view, counting=counting, open_hands=live.game.hands if open_hands else ()
        ),
        bots=[
            wire.SeatedBot(key, str(bot.name)) if bot and key else None
            for bot, key in zip(live.seating.occupants, live.seating.keys, strict=True)
        ],
        people=[_person(live, seat, on_screen=seat == view.seat) for seat in people],
        curtain=client.curtain.drawn_for,
        countdown=wire.Countdown(countdown.call, countdown.run) if countdown.running else None,
        settlement=live.settlement_of(settled) if settled else None,
        hint=live.hint(client),
        passes_for_you=not options.paused and live.cannot_add() in people,
        explained=list(client.explained),
        offers_guide=client.guide_offered and not client.guide and view.round == 1 and bool(people),
        options=wire.Options(
            pace=options.pace,
            countdown=options.countdown,
            paused=options.paused,
            open_hands=open_hands,
            hints=options.hints,
            guide=client.guide,
            counting=counting,
            shouting=options._shouting,
        ),
        choices=_CHOICES,
    )


def add_for_manager(snapshot: wire.TableSnapshot, live: LiveGame, client: TableClient) -> None:
    snapshot.fault = _fault(live.bots.failure) if live.bots.failure else None
    snapshot.printed = live.bots.printed
    snapshot.can_undo = live.last_decision() is not None
    snapshot.undoes = live.undoable_by(client)
    snapshot.rung = rung_after(live.game, live.seating) if live.game.over else None
    snapshot.offers_classic = (
        live.offers_classic and not snapshot.can_undo and not any(type(e) is Sold for e in live.game.events)
    )


def _person(live: Playing, seat: int, on_screen: bool) -> wire.Person:
    # How far somebody will go is their secret; that they are out is not.
    limit, outbid = live.orders.limits.get(seat), live.orders.outbid.get(seat)
    token = live.token(seat)
    return wire.Person(seat, token, limit if on_screen or not limit else None, outbid if on_screen else None)


def _fault(failure: Failure) -> wire.Fault:
    fields = _VIEW_FIELDS if failure.view_shown else []
    view = [(name, brief(getattr(failure.view, name), _LONGEST_FIELD)) for name in fields]
    return wire.Fault(
        failure.seat, failure.bot, failure.report, failure.timed_out, failure.still_running, view
    )


def replay_snapshot(playback: Playback, client: TableClient, can_leave: bool) -> wire.ReplaySnapshot:
    """The manager steers, and chooses whose cards to see. All others watch as spectators."""
    game, open_hands = playback.game, playback.open_hands and client.manages
    view = game.view(playback.seat if client.manages else None)
    return wire.ReplaySnapshot(
        board=board(view, open_hands=game.hands if open_hands else ()),
        at=playback.at,
        length=playback.length,
        running=playback.running,
        open_hands=open_hands,
        can_leave=can_leave,
        sales=[
            wire.Bookmark(lot.move_count, lot.round, history.ids(lot.cards), lot.buyer, lot.price)
            for lot in playback.sales
        ],
        misstep=playback.misstep if client.manages else None,
    )
