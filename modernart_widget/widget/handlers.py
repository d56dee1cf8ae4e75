"""The intents that act within one game. Each is checked here before the session hears of it."""

from collections.abc import Callable

from modernart_widget.bots.levels import BUILT_IN
from modernart_widget.engine.auctions import Open
from modernart_widget.engine.checks import check_amount
from modernart_widget.engine.errors import IllegalMove, Refusal
from modernart_widget.engine.moves import KINDS, AmountMove, Bid, CardMove, Move, Pass
from modernart_widget.engine.rules import STEP
from modernart_widget.widget.session.curtain import is_private
from modernart_widget.widget.session.live import Session
from modernart_widget.widget.session.options import LONGEST_WAIT
from modernart_widget.widget.session.orders import OUT
from modernart_widget.widget.session.seats import newest
from modernart_widget.wire.intent import Intent, Refused, malformed

_SWITCHES = {
    "paused": "paused",
    "guide": "guide",
    "openHands": "open_hands",
    "counting": "_counting",
    "shouting": "_shouting",
}
_SHORTEST_COUNTDOWN = 1


def stale() -> Refused:
    """A double click, or a click on a question that has been answered meanwhile."""
    return Refused("refused.stale")


def seat_of(session: Session, intent: Intent) -> int:
    return intent.whole("seat", len(session.game.players))


def check_epoch(session: Session, intent: Intent) -> None:
    if intent.whole("epoch") != session.epoch:
        raise stale()


def _person(session: Session, intent: Intent) -> int:
    seat = seat_of(session, intent)
    if seat not in session.cast.people or intent.text("token") != session.token(seat):
        raise stale()
    return seat


def _check_legal(session: Session, seat: int, move: Move) -> None:
    try:
        session.game.copy().play(seat, move)
    except IllegalMove as error:
        facts = {"name": session.game.players[seat], **error._facts}
        if "money" in facts and seat != session.curtain.seat:
            raise Refused("refused.cannot-afford", name=facts["name"]) from None
        raise Refused(f"refused.{error._reason}", **facts) from None


def _check_open_auction(session: Session) -> None:
    if not isinstance(session.game._state.phase, Open):
        raise stale()


def _check_answers(session: Session, intent: Intent) -> None:
    """A pass names the bid that it answers, so that it is not taken for an answer to a later one."""
    if intent.whole("answers") != (high_bid := session.game._state.phase.high_bid):
        raise Refused("refused.new-bid", high_bid=high_bid)


def move(session: Session, intent: Intent) -> None:
    seat, kind = _person(session, intent), KINDS[intent.choice("verb", KINDS)]
    made: Move
    if issubclass(kind, CardMove):
        made = kind(intent.text("card"))
    else:
        made = kind(intent.whole("amount")) if issubclass(kind, AmountMove) else kind()
    # Behind the curtain even a refusal would tell what a hand holds.
    if (
        seat != session.curtain.seat
        and kind is not Pass
        and (is_private(session.game, seat) or isinstance(made, CardMove))
    ):
        raise stale()
    if kind is Pass and isinstance(session.game._state.phase, Open):
        _check_answers(session, intent)
    _check_legal(session, seat, made)
    session.orders.give(seat, None)
    session.decide(seat, made)


def order(session: Session, intent: Intent) -> None:
    seat = seat_of(session, intent)
    limit = intent.whole("limit") if intent.has("limit") else None
    _check_open_auction(session)
    # An order moves its seat's token on by itself, so only the lot has to be the same.
    same_lot = intent.text("token").rpartition("/")[0] == session.token(seat).rpartition("/")[0]
    if seat not in session.cast.people or not same_lot:
        raise stale()
    if limit is not None and limit != OUT:
        _check_limit(session, seat, limit)
    session.give_order(seat, limit)


def _check_limit(session: Session, seat: int, limit: int) -> None:
    if seat != session.curtain.seat:
        raise stale()
    try:
        check_amount(Bid(limit), session.view.high_bid + STEP, session.view.money)
    except Refusal as refusal:
        raise Refused(f"refused.{refusal.reason}", **refusal.facts) from None


def hammer(session: Session, intent: Intent) -> None:
    seat = _person(session, intent)
    _check_open_auction(session)
    if intent.has("amount"):
        last_bid = Bid(intent.whole("amount"))
        _check_legal(session, seat, last_bid)
        session.orders.give(seat, None)
        session.hammer((seat, last_bid))
    else:
        _check_answers(session, intent)
        session.hammer(None)


def typing(session: Session, intent: Intent) -> None:
    session.countdown.restart()


def dismiss(session: Session, intent: Intent) -> None:
    if intent.whole("round") == session.settlement:
        session.dismiss_settlement()


def curtain(session: Session, intent: Intent) -> None:
    action = intent.choice("action", ("lift", "peek", "hide"))
    if action == "hide":
        session.curtain.hide()
    elif action == "lift":
        session.curtain.lift(_person(session, intent))
    else:
        session.curtain.peek(_person(session, intent))
    session.refresh()


def option(session: Session, intent: Intent) -> None:
    name = intent.choice("name", ("pace", "countdown", *_SWITCHES))
    if name == "pace":
        session.options.pace = intent.number("value", 0, LONGEST_WAIT)
    elif name == "countdown":
        seconds = intent.number("value", _SHORTEST_COUNTDOWN, LONGEST_WAIT) if intent.has("value") else None
        session.options.countdown = seconds
    else:
        setattr(session.options, _SWITCHES[name], intent.flag("value"))


def undo(session: Session, intent: Intent) -> None:
    check_epoch(session, intent)
    if session.last_decision() is None:
        raise stale()
    session.undo()


def hint(session: Session, intent: Intent) -> None:
    if not session.options.hints:
        raise malformed()
    seat = session.curtain.seat
    session.hint_for = session.token(seat) if seat is not None and intent.flag("show") else None


def seat(session: Session, intent: Intent) -> None:
    bot = BUILT_IN[intent.choice("player", BUILT_IN)]() if intent.has("player") else None
    session.put(seat_of(session, intent), bot)


def fault(session: Session, intent: Intent) -> None:
    if (found := session.cast.fault) is None:
        raise stale()
    if intent.choice("action", ("view", "retry")) == "view":
        found.view_shown = not found.view_shown
    elif bot := session.cast.occupants[found.seat]:
        session.put(found.seat, newest(bot))


def keep_edition(session: Session, intent: Intent) -> None:
    session.offers_classic = False


HANDLERS: dict[str, Callable[[Session, Intent], None]] = {
    handler.__name__.replace("_", "-"): handler
    for handler in (
        move,
        order,
        hammer,
        typing,
        dismiss,
        curtain,
        option,
        undo,
        hint,
        seat,
        fault,
        keep_edition,
    )
}
