"""Who plays a seat: a bot, or None for a person."""

import contextlib
import copy
import sys
from collections.abc import Iterable, Sequence
from typing import Any

from modernart_widget._spelling import brief
from modernart_widget.bots.base import Bot
from modernart_widget.bots.levels import BUILT_IN, key_of, styles
from modernart_widget.bots.seating import BotLike, FunctionBot, as_bot
from modernart_widget.engine.game import Game

Occupant = Bot | None

YOU = "You"
GALLERIES = ("Berlin", "Lagos", "Lima", "Osaka", "Oslo")  # names for the built-in opponents
CUSTOM = "custom"  # in a saved game: a user's own bot, whose code is never saved


def stand_in(seat: int) -> Bot:
    """The usual opponent for a seat. Neighbours differ in style."""
    choices = styles("normal")
    return BUILT_IN[f"normal/{choices[(seat - 1) % len(choices)]}"]()


def usual_company(seats: int, person: int = 0) -> list[Occupant]:
    return [None if seat == person else stand_in(seat) for seat in range(seats)]


def read_players(players: Iterable[str | BotLike]) -> tuple[list[str], list[Occupant]]:
    """The names and the occupants in a user's list."""
    if isinstance(players, str) or not isinstance(players, Iterable):
        raise TypeError(
            "players must be a list with a name for each person and a bot for each other seat, such as "
            f'["Ada", ma.bots.Dealer(), ma.bots.Dealer()], not {brief(players)}.'
        )
    entries = [player if isinstance(player, str) else as_bot(player) for player in players]
    names = [entry if isinstance(entry, str) else entry.name for entry in entries]
    return names, [None if isinstance(entry, str) else entry for entry in entries]


def seat_key(occupant: Occupant) -> str | None:
    return None if occupant is None else key_of(occupant) or CUSTOM


def table_record(occupants: Sequence[Occupant]) -> dict[str, Any]:
    return {"seats": [seat_key(occupant) for occupant in occupants]}


def saved_keys(game: Game) -> list[object] | None:
    """What a saved game says of its seats, if it says anything that fits."""
    keys = (game._table or {}).get("seats")
    return keys if isinstance(keys, list) and len(keys) == len(game.players) else None


def saved_occupants(game: Game, known: Sequence[Occupant] = ()) -> tuple[list[Occupant], list[int]]:
    """A saved game's occupants, and the seats where a stand-in replaces a bot that we do not have.

    A user's own bot comes back if `known` has one in the same seat.
    """
    keys = saved_keys(game)
    if keys is None:
        return usual_company(len(game.players)), []
    occupants: list[Occupant] = []
    replaced = []
    for seat, key in enumerate(keys):
        if key is None:
            occupants.append(None)
        elif isinstance(key, str) and key in BUILT_IN:
            occupants.append(BUILT_IN[key]())
        elif seat < len(known) and seat_key(known[seat]) == CUSTOM:
            occupants.append(known[seat])
        else:
            occupants.append(stand_in(seat))
            replaced.append(seat)
    return occupants, replaced


def newest(bot: Bot) -> Bot:
    """The bot as its cell now defines it, if the cell has been run again."""
    old: Any = bot.function if isinstance(bot, FunctionBot) else type(bot)
    new = getattr(sys.modules.get(getattr(old, "__module__", "")), getattr(old, "__name__", ""), old)
    if new is old:
        return bot
    with contextlib.suppress(TypeError):
        return as_bot(new)
    if isinstance(new, type) and issubclass(
        new, Bot
    ):  # it wants arguments, so keep what the old one was given
        bot = copy.copy(bot)
        bot.__class__ = new
    return bot
