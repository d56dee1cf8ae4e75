"""One game between bots, in this process."""

from collections.abc import Iterable

from modernart_widget._spelling import checks_keywords
from modernart_widget.bots.seating import BotLike, as_bot, ask, seated
from modernart_widget.engine.game import Game
from modernart_widget.engine.rules import Rules


@checks_keywords
def play_game(bots: Iterable[BotLike], *, rules: Rules | str = "blitz", seed: int | None = None) -> Game:
    """Play a whole game between three to five bots, and return it. A bot's exception is raised here."""
    entrants = [as_bot(bot) for bot in bots]
    game = Game([bot.name for bot in entrants], rules=rules, seed=seed)
    players = [seated(bot, game._state.deck, seat) for seat, bot in enumerate(entrants)]
    while to_act := game.to_act:
        seat = to_act[0]
        game.play(seat, ask(players[seat], game.view(seat)))
    return game
