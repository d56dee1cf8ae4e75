"""Who plays each seat: a bot, or None for a person."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Self
from weakref import WeakValueDictionary

from modernart_widget._spelling import unknown
from modernart_widget.bots.base import Bot
from modernart_widget.bots.levels import BUILT_IN, key_of, styles
from modernart_widget.engine.game import Game

Occupant = Bot | None

GALLERIES = ("Berlin", "Lagos", "Lima", "Osaka", "Oslo")  # names for the built-in opponents
CUSTOM = "custom"  # in a saved game: a user's own bot, whose code is never saved


class Start(NamedTuple):
    """A game to put on a table. In the seats `stand_ins`, one of our bots replaces whoever played.

    `state` is how its table stood, if it is opened or resumed.
    """

    game: Game
    occupants: Sequence[Occupant]
    stand_ins: Sequence[int] = ()
    state: dict[str, Any] | None = None

    def with_seats(self, chosen: Mapping[int, Occupant]) -> "Start":
        return self._replace(
            occupants=[chosen.get(seat, occupant) for seat, occupant in enumerate(self.occupants)],
            stand_ins=[seat for seat in self.stand_ins if seat not in chosen],
        )


class Seating:
    """The occupants of one game. Its tables share them, or one's bot would move for another's person."""

    _by_game: ClassVar["WeakValueDictionary[int, Self]"] = WeakValueDictionary()

    def __init__(self, game: Game) -> None:
        self._game = game  # which also keeps its id from being used again
        self.occupants: list[Occupant] = [None] * len(game.players)
        self.watchers: list[Callable[[Sequence[int]], None]] = []  # each open table hears which seats change

    @classmethod
    def in_use(cls, game: Game) -> Self | None:
        """The seating of the open tables that show this game."""
        seating = cls._by_game.get(id(game))
        return seating if seating and seating.watchers else None

    @classmethod
    def of(cls, game: Game, occupants: Sequence[Occupant]) -> Self:
        """The game's seating, with these occupants from now on."""
        seating = cls._by_game[id(game)] = cls.in_use(game) or cls(game)
        changed = [seat for seat, new in enumerate(occupants) if new is not seating.occupants[seat]]
        seating._change(list(occupants), changed)
        return seating

    def put(self, seat: int, occupant: Occupant) -> None:
        self._change([*self.occupants[:seat], occupant, *self.occupants[seat + 1 :]], [seat])

    def _change(self, occupants: list[Occupant], seats: Sequence[int]) -> None:
        self.occupants, self.keys = occupants, list(map(seat_key, occupants))
        self.people = tuple(seat for seat, key in enumerate(self.keys) if key is None)
        self._game._table, self._game._bots = {"seats": self.keys}, tuple(occupants)
        for watcher in tuple(self.watchers):
            watcher(seats)


def stand_in(seat: int) -> Bot:
    """The usual opponent for a seat. Neighbours differ in style."""
    choices = styles("normal")
    return BUILT_IN[f"normal/{choices[(seat - 1) % len(choices)]}"]()


def usual_company(seats: int) -> list[Occupant]:
    return [None, *map(stand_in, range(1, seats))]


def find_seat(game: Game, seat: object) -> int:
    """From a seat's number, or its player's name."""
    if not isinstance(seat, str):
        return game._check_seat(seat)
    if seat not in game.players:
        raise ValueError(unknown("player", seat, game.players))
    return game.players.index(seat)


def seat_key(occupant: Occupant) -> str | None:
    return None if occupant is None else key_of(occupant) or CUSTOM


def saved_keys(game: Game) -> list[object] | None:
    """What a saved game says of its seats, if it says anything that fits."""
    keys = (game._table or {}).get("seats")
    return keys if isinstance(keys, list) and len(keys) == len(game.players) else None


def saved_seats(game: Game, known: Sequence[Occupant] = ()) -> Start:
    """A game with those who played it. Bots come from `known`, or the game, if they fit what it says.

    Where it does not say who played, or a user's bot is not at hand, one of ours stands in.
    """
    known = known or game._bots
    keys = saved_keys(game) or list(map(seat_key, game._bots)) or [CUSTOM] * len(game.players)
    occupants: list[Occupant] = []
    replaced = []
    for seat, key in enumerate(keys):
        if key is None:
            occupants.append(None)
        elif seat < len(known) and seat_key(known[seat]) == key:
            occupants.append(known[seat])
        elif isinstance(key, str) and key in BUILT_IN:
            occupants.append(BUILT_IN[key]())
        else:
            occupants.append(stand_in(seat))
            replaced.append(seat)
    return Start(game, occupants, replaced)


def saved_start(game: Game, known: Sequence[Occupant] = ()) -> Start:
    """As `saved_seats`. But if no table has had this game, a person takes the first seat."""
    start = saved_seats(game, known)
    return start if saved_keys(game) else start.with_seats({0: None})
