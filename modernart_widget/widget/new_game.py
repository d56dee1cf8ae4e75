"""The set-up screen's answer, as a game and its occupants."""

from collections.abc import Sequence

from modernart_widget.bots.levels import BUILT_IN
from modernart_widget.engine.game import Game
from modernart_widget.engine.rules import EDITIONS, MOST_SEATS, SELLING_AUCTIONS, Rules
from modernart_widget.widget.session.seats import Occupant
from modernart_widget.wire.intent import Intent, Refused


def read_setup(intent: Intent, seated_now: Sequence[Occupant]) -> tuple[Game, list[Occupant]]:
    seats, options = intent.parts("seats", MOST_SEATS), intent.part("rules")
    names = [seat.text("name").strip() for seat in seats]
    if not all(names):
        raise Refused("refused.no-name")
    try:
        rules = Rules(
            options.choice("edition", EDITIONS),
            split_double=options.flag("split_double"),
            mystery_hand=options.flag("mystery_hand"),
            rounds=options.whole("rounds"),
            money=options.whole("money"),
            auction=options.choice("auction", SELLING_AUCTIONS) if options.has("auction") else None,
        )
        game = Game(names, rules=rules)
    except ValueError as error:
        raise Refused("refused.setup", cause=str(error)) from None
    return game, [_occupant(seat, seated_now) for seat in seats]


def _occupant(seat: Intent, seated_now: Sequence[Occupant]) -> Occupant:
    if seat.has("keep"):  # a user's own bot, by the seat that it has now
        return seated_now[seat.whole("keep", len(seated_now))]
    return BUILT_IN[seat.choice("player", BUILT_IN)]() if seat.has("player") else None
