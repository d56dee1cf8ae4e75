"""Finds what has become of a user's bot since its cell was run again."""

import contextlib
import copy
import inspect
import sys
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from modernart_widget.bots.base import Bot
from modernart_widget.bots.seating import FunctionBot, as_bot

_MOST_ITEMS = 100  # a longer list is data, and not a line-up of bots
_WHOLE = object()

Namespace = dict[str, Any]


class _Place(NamedTuple):
    """A variable, or an item of the list or dict in one, and what it `held`."""

    namespace: Namespace
    name: str
    item: Any
    held: object

    def read(self) -> object:
        value = self.namespace.get(self.name)
        return value if self.item is _WHOLE else _items(value).get(self.item)

    def __str__(self) -> str:
        return self.name if self.item is _WHOLE else f"{self.name}[{self.item!r}]"


class Source:
    """The variables that held a bot and its parts when it was seated.

    A lambda, a partial or an instance has no name of its own, so only these lead to its next version.
    """

    def __init__(self, bot: Bot, earlier: "Source | None" = None) -> None:
        """`earlier` is the source of the bot that this one renews."""
        self._bot, self._given = bot, bot.function if isinstance(bot, FunctionBot) else bot
        self._places = {id(part): _places(part) for part in _parts(self._given)}
        if earlier and not self._places[id(self._given)]:  # we made it, so no variable holds it
            places = earlier._places[id(earlier._given)]
            self._places[id(self._given)] = [place._replace(held=place.read()) for place in places]

    def newest(self) -> tuple[Bot, str | None]:
        """The bot as the cells now define it, which is the same object if nothing has changed.

        With it comes the variable that it was taken from, unless that is its own name.
        """
        renewed = self._renewed(self._given)
        place = self._changed(self._given)
        variable = str(place) if place and str(place) != getattr(self._given, "__name__", None) else None
        return self._bot if renewed is self._given else as_bot(renewed), variable

    def _changed(self, part: Any) -> _Place | None:
        places = self._places.get(id(part)) or _by_definition(part)
        return next((at for at in places if at.read() is not at.held and _can_play(at.read())), None)

    def _renewed(self, part: Any) -> Any:
        if not _can_play(part):
            return part
        if place := self._changed(part):
            part = place.read()
        if isinstance(part, partial):
            function, *arguments = map(self._renewed, (part.func, *part.args))
            keywords = {name: self._renewed(value) for name, value in part.keywords.items()}
            if _differ([function, *arguments, *keywords.values()], _own_parts(part)):
                return partial(function, *arguments, **keywords)
        return self._rebuilt(part) if isinstance(part, Bot) else part

    def _rebuilt(self, bot: Bot) -> Bot:
        """With its newest class and functions, and the arguments that it was given."""
        kind = self._renewed(type(bot))
        functions = {name: self._renewed(value) for name, value in vars(bot).items() if callable(value)}
        if not _differ([kind, *functions.values()], _own_parts(bot)):
            return bot
        if not (isinstance(kind, type) and issubclass(kind, Bot)):
            return as_bot(kind)
        try:
            new = kind()
            vars(new).update(_settings(bot))
        except TypeError:  # it wants arguments, so keep all that the old one has
            new = copy.copy(bot)
            new.__class__ = kind
        vars(new).update({name: value for name, value in functions.items() if value is not vars(bot)[name]})
        return new


def _can_play(value: object) -> bool:
    return issubclass(value, Bot) if isinstance(value, type) else isinstance(value, Bot) or callable(value)


def _differ(new: list[Any], old: list[Any]) -> bool:
    return any(one is not other for one, other in zip(new, old, strict=True))


def _own_parts(value: object) -> list[Any]:
    if isinstance(value, partial):
        return [value.func, *value.args, *value.keywords.values()]
    return [type(value), *filter(callable, vars(value).values())] if isinstance(value, Bot) else []


def _parts(value: object) -> Iterator[object]:
    yield value
    yield from filter(_can_play, _own_parts(value))


def _namespaces(part: Any) -> list[Namespace]:
    """The notebook's, and the one in which this part's code was written."""
    while isinstance(part, partial):
        part = part.func
    kind = part if isinstance(part, type) else type(part)
    homes = [code.__globals__ for code in (part, *vars(kind).values()) if inspect.isfunction(code)]
    modules = [sys.modules.get(name) for name in ("__main__", getattr(part, "__module__", ""))]
    return list({id(home): home for home in (*map(vars, filter(None, modules)), *homes)}.values())


def _items(value: Any) -> dict[Any, Any]:
    if type(value) not in (list, tuple, dict) or len(value) > _MOST_ITEMS:
        return {}
    return value if type(value) is dict else dict(enumerate(value))


def _places(part: object) -> list[_Place]:
    """Its own name, if that holds it. Else all variables that do, and then all lists and dicts."""
    found = [
        _Place(namespace, name, item, part)
        for namespace in _namespaces(part)
        for name, value in list(namespace.items())
        if not name.startswith("_") and name != "Out"  # IPython's records of earlier results
        for item, held in ((_WHOLE, value), *_items(value).items())
        if held is part
    ]
    own = [place for place in found if str(place) == getattr(part, "__name__", None)]
    return own or sorted(found, key=lambda place: place.item is not _WHOLE)


def _by_definition(part: Any) -> list[_Place]:
    """For a function or class whose name had been given a new definition even before it was seated."""
    name = getattr(part, "__qualname__", "")
    if hasattr(part, "__wrapped__"):  # the name is that of the function inside
        return []
    return [_Place(home, name, _WHOLE, part) for home in reversed(_namespaces(part)) if name in home][:1]


def _settings(bot: Bot) -> dict[str, Any]:
    """Where a bot differs from one that its class makes with no arguments, as in `Mine(share=0.5)`."""
    plain: dict[str, Any] = {}
    with contextlib.suppress(TypeError):
        plain = vars(type(bot)())
    return {
        name: value
        for name, value in vars(bot).items()
        if name != "rng"
        and getattr(value, "__self__", None) is not bot
        and (name not in plain or _shown(value) != _shown(plain[name]))
    }


def _shown(value: object) -> object:
    """A function that `__init__` makes is the class's code, and not a setting."""
    return value.__code__ if inspect.isfunction(value) else repr(value)
