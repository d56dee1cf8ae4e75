"""After a game: whether its result suggests the next level of bots, up or down."""

from collections.abc import Sequence
from statistics import mean

from modernart_widget.bots.levels import BUILT_IN, LEVELS
from modernart_widget.engine.game import Game
from modernart_widget.table.seats import Occupant, Seating
from modernart_widget.wire.table_snapshots import Rung

UP, DOWN = 1, -1
_WELL_BEHIND = 0.8  # of the best bot's money


def level_of(key: str | None) -> str | None:
    """None for a person, and for a bot that is not on the ladder."""
    level = (key or "").partition("/")[0]
    return level if level in LEVELS else None


def moved(level: str, step: int) -> str:
    """At either end of the ladder, it stays."""
    return LEVELS[min(max(LEVELS.index(level) + step, 0), len(LEVELS) - 1)]


def suggested_step(game: Game, keys: Sequence[str | None]) -> int:
    """UP, DOWN or 0, from how the people did against the bots that have a level."""
    people = [money for money, key in zip(game.balances, keys, strict=True) if key is None]
    bots = [money for money, key in zip(game.balances, keys, strict=True) if level_of(key)]
    if not (game.over and people and bots):
        return 0
    # One strong player should not take a table of beginners up, nor one weak player take it down.
    if max(people) > max(bots) and mean(people) > mean(bots):
        return UP
    ahead = sum(money > max(people) for money in bots)
    return DOWN if 2 * ahead > len(bots) and max(people) < _WELL_BEHIND * max(bots) else 0


def rung(levels: Sequence[str], step: int) -> Rung | None:
    """The offer, unless no bot of these levels can take the step."""
    after = [moved(level, step) for level in levels]
    if after == list(levels):
        return None
    return Rung(step == UP, after[0] if len(set(after)) == 1 else None)


def rung_after(game: Game, seating: Seating) -> Rung | None:
    return rung(list(filter(None, map(level_of, seating.keys))), suggested_step(game, seating.keys))


def next_occupants(game: Game, seating: Seating) -> list[Occupant]:
    """Each bot that has a level takes the suggested step, and keeps its style."""
    step, occupants = suggested_step(game, seating.keys), list(seating.occupants)
    for seat, key in enumerate(seating.keys):
        if key and (level := level_of(key)):
            occupants[seat] = BUILT_IN[moved(level, step) + key.removeprefix(level)]()
    return occupants
