"""The whole snapshot of a live table, or of a replay."""

from modernart_widget._spelling import brief
from modernart_widget.bots.levels import LEVELS, styles
from modernart_widget.engine.events import Sold
from modernart_widget.engine.view import View
from modernart_widget.widget.screen import story
from modernart_widget.widget.screen.board import all_hands, board_state
from modernart_widget.widget.screen.coaching import hint_state
from modernart_widget.widget.session.cast import Fault
from modernart_widget.widget.session.live import Session
from modernart_widget.widget.session.seats import GALLERIES
from modernart_widget.widget.session.viewer import Viewer
from modernart_widget.wire.intent import Json

_VIEW_FIELDS = [name for name, field in vars(View).items() if isinstance(field, property)]
_LONGEST_FIELD = 400
_CHOICES = {"levels": {level: list(styles(level)) for level in LEVELS}, "names": list(GALLERIES)}


def table_state(session: Session) -> Json:
    view, options, cast, countdown = session.view, session.options, session.cast, session.countdown
    hands = all_hands(session.game, options.open_hands)
    can_undo = session.last_decision() is not None
    wants_hint = options.hints and view.seat is not None and session.hint_for == session.token(view.seat)
    return {
        "kind": "table",
        "epoch": session.epoch,
        "board": board_state(view, counting=options._counting, open_hands=hands),
        "bots": [
            bot and {"key": key, "name": str(bot.name)}
            for bot, key in zip(cast.occupants, cast.keys, strict=True)
        ],
        "people": [_person(session, seat) for seat in cast.people],
        "curtain": session.curtain.drawn_for,
        "countdown": {"call": countdown.call, "run": countdown.run} if countdown.running else None,
        "settlement": session.settlement and story.settlement(view, session.settlement),
        "hint": hint_state(view) if wants_hint and view.decision else None,
        "fault": cast.fault and _fault(cast.fault),
        "printed": cast.printed,
        "canUndo": can_undo,
        "offersClassic": session.offers_classic
        and not can_undo
        and not any(isinstance(e, Sold) for e in view.events),
        "options": {
            "pace": options.pace,
            "countdown": options.countdown,
            "paused": options.paused,
            "openHands": options.open_hands,
            "hints": options.hints,
            "guide": options.guide,
            "counting": options._counting,
            "shouting": options._shouting,
        },
        "choices": _CHOICES,
    }


def _person(session: Session, seat: int) -> Json:
    # How far somebody will go is their secret; that they are out is not.
    limit, on_screen = session.orders.limits.get(seat), seat == session.curtain.seat
    return {
        "seat": seat,
        "token": session.token(seat),
        "limit": limit if on_screen or not limit else None,
        "outbid": session.orders.outbid.get(seat) if on_screen else None,
    }


def _fault(fault: Fault) -> Json:
    fields = _VIEW_FIELDS if fault.view_shown else []
    return {
        "seat": fault.seat,
        "bot": fault.bot,
        "report": fault.report,
        "timedOut": fault.timed_out,
        "stillRunning": fault.still_running,
        "view": [[name, brief(getattr(fault.view, name), _LONGEST_FIELD)] for name in fields],
    }


def replay_state(viewer: Viewer) -> Json:
    position = viewer.position
    return {
        "kind": "replay",
        "board": board_state(position.view(viewer.seat), open_hands=all_hands(position, viewer.open_hands)),
        "at": viewer.at,
        "length": viewer.length,
        "running": viewer.running,
        "openHands": viewer.open_hands,
        "sales": [
            {
                "at": lot.move_count,
                "round": lot.round,
                "cards": story.ids(lot.cards),
                "seat": lot.buyer,
                "amount": lot.price,
            }
            for lot in viewer.sales
        ],
    }
