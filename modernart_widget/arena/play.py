"""One game between bots, in this process."""

from collections.abc import Iterable, Mapping

from modernart_widget._spelling import brief, checks_keywords
from modernart_widget.bots.seating import BotLike, as_bot, ask, seated
from modernart_widget.engine.game import Game
from modernart_widget.engine.rules import Rules


@checks_keywords
def play_game(
    bots: Iterable[BotLike] | Mapping[str, BotLike], *, rules: Rules | str = "blitz", seed: int | None = None
) -> Game:
    """Play a whole game between three to five bots, and return it. A bot's exception is raised here."""
    if isinstance(bots, str) or not isinstance(bots, Iterable):
        raise TypeError(f"bots must be a list of 3 to 5 bots, or a dict from name to bot, not {brief(bots)}.")
    entrants = [as_bot(bot) for bot in (bots.values() if isinstance(bots, Mapping) else bots)]
    names = list(bots) if isinstance(bots, Mapping) else [bot.name for bot in entrants]
    game = Game(names, rules=rules, seed=seed)
    game._bots = tuple(entrants)  # for playing on from a replay
    players = [seated(bot, game._deck, seat) for seat, bot in enumerate(entrants)]
    while to_act := game.to_act:
        seat = to_act[0]
        game.play(seat, ask(players[seat], game.view(seat)))
    return game
