"""The intents that act within one game. The host has checked their form, and who sent them."""

from typing import TypeVar

from modernart_widget.bots.levels import BUILT_IN
from modernart_widget.engine.cards import Auction
from modernart_widget.engine.checks import check_amount
from modernart_widget.engine.errors import IllegalMove, Refusal
from modernart_widget.engine.game import Game
from modernart_widget.engine.moves import KINDS, AmountMove, Bid, CardMove, Move, Pass
from modernart_widget.engine.rules import STEP
from modernart_widget.table.client import TableClient, is_private
from modernart_widget.table.live import LiveGame
from modernart_widget.table.orders import OUT
from modernart_widget.table.playing import Playing
from modernart_widget.table.seats import Occupant
from modernart_widget.wire import table_intents as intents
from modernart_widget.wire.host import malformed
from modernart_widget.wire.messages import Intent, Refused

T = TypeVar("T")

_SWITCHES = {"paused": "paused", "openHands": "open_hands", "counting": "_counting", "shouting": "_shouting"}


def follow_player(live: Playing, client: TableClient, intent: Intent) -> None:
    """What a player may do at any table."""
    match intent:
        case intents.Move():
            _move(live, client, intent)
        case intents.Order():
            _order(live, client, intent)
        case intents.Typing():
            live.give_time()
        case intents.Hint():
            if not live.options.hints:
                raise malformed()
            seat = client.curtain.seat
            client.hint_for = (seat, live.token(seat)) if seat is not None and intent.show else None
        case intents.Guide():
            client.guide, client.explained, client.guide_offered = intent.on, (), False
        case intents.Explained():
            if intent.topic not in client.explained:
                client.explained += (intent.topic,)
        case _:
            raise stale()


def follow(live: LiveGame, client: TableClient, intent: Intent) -> None:
    """What may be done at a notebook's table."""
    failure = live.bots.failure
    match intent:
        case intents.Hammer():
            _hammer(live, client, intent)
        case intents.Curtain():
            _check_token(live, intent.seat, intent.token)
            (client.curtain.lift if intent.action == "lift" else client.curtain.peek)(intent.seat)
        case intents.Hide():
            client.curtain.hide()
            client.hint_for = None
        case intents.Dismiss():
            if intent.round == client.settlement:
                client.settlement = None
                if client.manages:
                    live.go_on()
        case intents.Pace():
            live.options.pace = intent.seconds
        case intents.Countdown():
            live.options.countdown = intent.seconds
        case intents.Switch():
            setattr(live.options, _SWITCHES[intent.name], intent.on)
        case intents.Undo() if live.undoable_by(client) == intent.seat:
            live.undo()
        case intents.Reseat():
            live.reseat(seat_in(live.game, intent.seat), built_in(intent.player))
        case intents.Fault(action="view") if failure:
            failure.view_shown = not failure.view_shown
        case intents.Fault(action="retry") if failure:
            live.put_back(failure.seat)
        case intents.KeepEdition():
            live.offers_classic = False
        case _:
            follow_player(live, client, intent)


def stale() -> Refused:
    """A double click, or a click on a question that has been answered meanwhile."""
    return Refused("refused.stale")


def at_most(most: int, number: int) -> int:
    if number > most:
        raise malformed()
    return number


def seat_in(game: Game, seat: int) -> int:
    return at_most(len(game.players) - 1, seat)


def built_in(key: str | None) -> Occupant:
    if key is not None and key not in BUILT_IN:
        raise malformed()
    return None if key is None else BUILT_IN[key]()


def _given(field: T | None) -> T:
    if field is None:
        raise malformed()
    return field


def _move(live: Playing, client: TableClient, intent: intents.Move) -> None:
    seat, kind = intent.seat, KINDS[intent.verb]
    _check_token(live, seat, intent.token)
    move: Move
    if issubclass(kind, CardMove):
        move = kind(_given(intent.card))
    else:
        move = kind(_given(intent.amount)) if issubclass(kind, AmountMove) else kind()
    # Behind the curtain even a refusal would tell what a hand holds.
    hidden = seat != client.curtain.seat
    if hidden and kind is not Pass and (is_private(live.game, seat) or isinstance(move, CardMove)):
        raise stale()
    if kind is Pass and live.view(client).auction is Auction.OPEN:
        _check_answers(live, intent.answers)
    _play(live, client, seat, move)


def _order(live: Playing, client: TableClient, intent: intents.Order) -> None:
    seat, limit, view = intent.seat, intent.limit, live.view(client)
    # An order moves its seat's token on by itself, so only the lot has to be the same.
    same_lot = intent.token.rpartition("/")[0] == live.token(seat).rpartition("/")[0]
    if view.auction is not Auction.OPEN or seat not in live.seating.people or not same_lot:
        raise stale()
    if limit is not None and limit != OUT:
        if seat != view.seat:
            raise stale()
        try:
            check_amount(Bid(limit), view.high_bid + STEP, view.money)
        except Refusal as refusal:
            raise Refused(f"refused.{refusal.reason}", **refusal.facts) from None
    live.give_order(seat, limit)


def _hammer(live: Playing, client: TableClient, intent: intents.Hammer) -> None:
    """This client's people pass, after the last bid. A bot, an order or another client may still top it."""
    _check_token(live, intent.seat, intent.token)
    if live.view(client).auction is not Auction.OPEN:
        raise stale()
    if intent.amount is None:
        _check_answers(live, intent.answers)
    else:
        _play(live, client, intent.seat, Bid(intent.amount))
    live.pass_for(live.people(client), decided=intent.amount is None)


def _check_token(live: Playing, seat: int, token: str) -> None:
    if seat not in live.seating.people or token != live.token(seat):
        raise stale()


def _check_answers(live: Playing, answers: int | None) -> None:
    if _given(answers) != (high_bid := live.game.view(None).high_bid):
        raise Refused("refused.new-bid", high_bid=high_bid)


def _play(live: Playing, client: TableClient, seat: int, move: Move) -> None:
    """A move of the person's own, which ends their standing order."""
    try:
        live.game.copy().play(seat, move)
    except IllegalMove as error:
        facts = {"name": live.game.players[seat], **error._facts}
        if "money" in facts and seat != client.curtain.seat:
            raise Refused("refused.cannot-afford", name=facts["name"]) from None
        raise Refused(f"refused.{error._reason}", **facts) from None
    live.orders.give(seat, None)
    live.play(seat, move)
