"""The names at the table."""

from collections.abc import Iterable

from modernart_widget._causes import because
from modernart_widget._numbers import count
from modernart_widget._spelling import brief
from modernart_widget.engine.rules import Rules, check_seats, whole_number

LONGEST_NAME = 100


def check_name(name: object) -> str:
    if not isinstance(name, str):
        raise TypeError(f"A player's name must be text, not {brief(name)}.")
    if not name.strip():
        raise ValueError(because("no-name", "A player's name cannot be empty."))
    if len(name) > LONGEST_NAME:
        message = f"A name has at most {LONGEST_NAME} characters; {brief(name)} has {len(name):,}."
        raise ValueError(because("long-name", message, most=LONGEST_NAME))
    try:
        name.encode()
    except UnicodeEncodeError:
        raise ValueError(because("broken-name", f"The name {brief(name)} has a broken character.")) from None
    return str(name)


def distinct(names: Iterable[str]) -> tuple[str, ...]:
    """The names, with " 2", " 3"… after one that is repeated."""
    wanted = list(names)
    given: list[str] = []
    for name in wanted:
        free, number = name, 1
        while free in given or (free != name and free in wanted):
            number += 1
            free = f"{name[: LONGEST_NAME - len(str(number)) - 1]} {number}"
        given.append(free)
    return tuple(given)


def seat_names(players: int | Iterable[str], rules: Rules) -> tuple[str, ...]:
    """The names for a count of players or a list of them."""
    if isinstance(players, float) or whole_number(players) is not None:
        seats = count("players", players)
        check_seats(rules, seats)
        return tuple(f"Seat {seat}" for seat in range(seats))
    if isinstance(players, str) or not isinstance(players, Iterable):
        raise TypeError(f"players must be a count or a list of names, not {brief(players)}.")
    names = list(players)
    check_seats(rules, len(names))
    return distinct(map(check_name, names))
