"""Finds which column of an outside table holds what. oTree's wide export has a set for each round."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from modernart_widget._causes import because
from modernart_widget._spelling import brief, unknown
from modernart_widget.classroom.results.record import name_key
from modernart_widget.classroom.results.sheets import Unreadable, listed

# The titles that need no `columns=`, the best first.
_TITLES = {
    "bid": ("bid", "bid amount", "your bid", "offer", "gebot"),
    "signal": ("signal", "your signal", "wallet"),
    "value": ("value", "private value", "valuation", "your value", "cost", "your cost", "wert"),
    "name": (
        "name",
        "participant.code",
        "email address",
        "email",
        "username",
        "your name",
        "student",
        "subject",
    ),
    "round": ("round", "round number", "period", "runde"),
    "session": ("session", "session.code"),
    "seat": ("seat", "id in group"),
    "won": ("won", "is winner"),
    "price": ("price",),
    "profit": ("profit",),
    "format": ("format",),
    "set aside": ("set aside",),
    "visited": ("participant.visited",),
}
_SYNONYMS = {"cost": "value", "offer": "bid"}
_WIDE = re.compile(r"([^.]+)\.(\d+)\.((?:player|group|subsession)\..+)")
_MODEL = re.compile(r"^(player|group|subsession)\.")


class Part(NamedTuple):
    """The columns that hold one bid in each row. Only a wide export has an `app` and a `round`."""

    places: dict[str, int]
    app: str
    round: int
    first_seat: int


def _plain(title: object) -> str:
    return re.sub(r"[\s_]+", " ", name_key(str(title))).strip('\ufeff"*: ')


class Columns:
    def __init__(self, given: object, *, private: bool, needed: Sequence[str]) -> None:
        """`given` is the user's `columns=`. A `private` value is the bidder's signal."""
        if not isinstance(given, Mapping):
            raise TypeError(f'columns must be a dict, such as {{"Your bid": "bid"}}, not {brief(given)}.')
        self._own = "value" if private else "signal"
        self._titles = dict(_TITLES)
        if private:
            self._titles["value"] += self._titles.pop("signal")
        self._needed = [self._own, *needed]
        self._given: dict[str, object] = {}
        for title, word in given.items():
            role = self._role(word)
            if role is None and self._role(title):
                raise ValueError(f"In columns, the table's title comes first: {{{brief(word)}: {title!r}}}.")
            if role is None:
                raise ValueError(unknown("column", word, [role for role in _TITLES if role != "visited"]))
            if self._given.setdefault(role, title) is not title:
                raise ValueError(
                    f"columns makes both {brief(self._given[role])} and {brief(title)} the {role}."
                )

    def _role(self, word: object) -> str | None:
        role = (_SYNONYMS | {"signal": self._own}).get(_plain(word), _plain(word))
        return role if role in _TITLES else None

    def is_header(self, row: Sequence[object]) -> bool:
        return any(not self._lacks(self._match(names)) for names in _names(row).values())

    def parts(self, header: Sequence[object]) -> list[Part]:
        """Raises `Unreadable` if a column is lacking, or if it is unclear which is meant."""
        sets = _names(header)
        found = {key: self._match(names) for key, names in sets.items()}
        whole = {key: match for key, match in found.items() if not self._lacks(match)}
        if not whole:
            raise self.missing(header)
        if len(apps := list(dict.fromkeys(app for app, _ in whole))) > 1:
            (app, round), match = next(iter(whole.items()))
            choice = f'columns={{"{header[match[self._own][0]]}": "{self._own}"}}'
            message = f"several apps hold bids: {listed(apps)}. Choose one, as in {choice}"
            raise Unreadable(because("several-apps", message, apps=listed(apps)))
        parts = []
        for (app, round), match in whole.items():
            for role, places in match.items():
                if len(places) > 1:
                    titles = listed([header[place] for place in places])
                    message = f"it has several columns that may be the {role}: {titles}. Say which, in full"
                    raise Unreadable(because("column-twice", message, column=role))
            by_role = {"signal" if role == self._own else role: places[0] for role, places in match.items()}
            from_one = "seat" in by_role and _plain(header[by_role["seat"]]).endswith("id in group")
            parts.append(Part(by_role, app, round, int(from_one)))
        return parts

    def _match(self, names: dict[str, list[int]]) -> dict[str, list[int]]:
        """By role, the places of the columns that fit it. The start of a long title is enough."""
        match = {}
        for role, title in self._given.items():
            wanted = _WIDE.sub(r"\1.\3", _plain(title))
            longer = re.compile(re.escape(wanted) + r"(?!\w)")
            starts = {place for name, places in names.items() if longer.match(name) for place in places}
            match[role] = names.get(wanted, sorted(starts))
        taken = {place for places in match.values() for place in places}
        for role, titles in self._titles.items():
            free = (names[title] for title in titles if title in names and not taken & set(names[title]))
            match.setdefault(role, next(free, []))
        return {role: places for role, places in match.items() if places}

    def _lacks(self, match: dict[str, list[int]]) -> list[str]:
        return [role for role in dict.fromkeys([*self._needed, *self._given]) if role not in match]

    def missing(self, header: Sequence[object]) -> Unreadable:
        roles = min((self._lacks(self._match(names)) for names in _names(header).values()), key=len)
        if not roles:
            return Unreadable(
                because("not-a-table", "its rows cannot be split into cells. Look for a stray quote")
            )
        names = listed([self._given.get(role, role) for role in roles])
        message = f"it has no column {names}. Its columns are {listed(header) or 'not named'}"
        if unnamed := [role for role in roles if role not in self._given]:
            guesses = {
                next((str(title) for title in header if role in _plain(title)), f"Title of the {role}"): role
                for role in unnamed
            }
            message += f". Say which is which, as in columns={guesses}"
        return Unreadable(because("no-column", message, columns=names))


def _names(header: Sequence[object]) -> dict[tuple[str, int], dict[str, list[int]]]:
    """By app and round, the places of the columns that go by each name."""
    shared: dict[str, list[int]] = defaultdict(list)
    rounds: dict[tuple[str, int], dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for place, title in enumerate(map(_plain, header)):
        wide = _WIDE.fullmatch(title)
        field = wide[3] if wide else title
        names = rounds[wide[1].replace(" ", "_"), int(wide[2])] if wide else shared
        for name in {field, _MODEL.sub("", field), _WIDE.sub(r"\1.\3", title)}:
            names[name].append(place)
    return {key: {**shared, **names} for key, names in rounds.items()} or {("", 0): dict(shared)}
