"""Who plays a seat: a bot, or None for a person."""

import contextlib
import copy
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from modernart_widget._spelling import brief, unknown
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
    if isinstance(players, Game):
        raise TypeError("To play on in a game, write ma.ModernArt(game=game).")
    if isinstance(players, Mapping):  # it would seat a person for each key
        raise TypeError(
            'players must be a list, not a dict. Pick from it: ["You", bots["Ada"], bots["Ben"]].'
        )
    if isinstance(players, str) or not isinstance(players, Iterable):
        raise TypeError(
            "players must be a list with a name for each person and a bot for each other seat, such as "
            f'["Ada", ma.bots.Dealer(), ma.bots.Dealer()], not {brief(players)}.'
        )
    entries = [player if isinstance(player, str) else as_bot(player) for player in players]
    names = [entry if isinstance(entry, str) else entry.name for entry in entries]
    return names, [None if isinstance(entry, str) else entry for entry in entries]


def find_seat(game: Game, seat: object) -> int:
    """From a seat's number, or its player's name."""
    if not isinstance(seat, str):
        return game._check_seat(seat)
    if seat not in game.players:
        raise ValueError(unknown("player", seat, game.players))
    return game.players.index(seat)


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
        mended = as_bot(new)
        if mended is not new and not isinstance(bot, FunctionBot):
            vars(mended).update(_settings(bot))
        return mended
    # It wants arguments, so keep what the old one was given.
    if isinstance(new, type) and issubclass(new, Bot):
        bot = copy.copy(bot)
        bot.__class__ = new
    return bot


def _settings(bot: Bot) -> dict[str, Any]:
    """Where a bot differs from one that its class makes with no arguments, as in `Mine(share=0.5)`."""
    try:
        plain = vars(type(bot)())
    except TypeError:
        plain = {}
    return {
        name: value
        for name, value in vars(bot).items()
        if name != "rng" and (name not in plain or repr(value) != repr(plain[name]))
    }
