"""One bot against copies of another, with the seats rotated."""

import math
from typing import NamedTuple

import modernart_widget as ma

TUNING_DEALS = 0
# No choice about any bot was made on the deals from here up, and training shuffles its own.
FRESH_DEALS = 5_000_000


class Share(NamedTuple):
    wins: float
    games: int
    lead: float  # in money, over the average rival

    def __str__(self):
        share = self.wins / self.games
        return (
            f"{share:.1%} ± {1.96 * math.sqrt(share * (1 - share) / self.games):.1%}, lead {self.lead:+,.0f}"
        )


def rotated_games(bot, rivals, *, games, seats=4, rules="classic", deals=TUNING_DEALS):
    """Each (game, the bot's seat). Every deal is played from each seat. `rivals` is a bot or a list."""
    others = rivals if isinstance(rivals, list) else [rivals] * (seats - 1)
    for number in range(games):
        deal, seat = divmod(number, len(others) + 1)
        yield ma.play_game([*others[:seat], bot, *others[seat:]], rules=rules, seed=deals + deal), seat


def win_share(bot, rivals, **options):
    wins = lead = games = 0
    for game, seat in rotated_games(bot, rivals, **options):
        money = game.balances
        wins += (seat in game.winners) / len(game.winners)
        lead += money[seat] - (sum(money) - money[seat]) / (len(money) - 1)
        games += 1
    return Share(wins, games, lead / games)
