"""Which of the things that a submission defines is its bot, and what that bot leans on."""

import contextlib
import functools
import inspect
from types import FunctionType
from typing import Any

from modernart_widget.arena.homework.running import statements
from modernart_widget.bots.base import HOOKS, Bot
from modernart_widget.engine.view import View
from modernart_widget.sandbox.pickling import BotPickler
from modernart_widget.sandbox.tracebacks import is_users

OUTDATED = "so it plays the earlier version"
BUILT_IN = "with no code of its own"
NOT_OWN_WORK = ("Expert", "advise")

# Reading a field that only a view has marks a function as a bot.
_COMMON_NAMES = ("values", "round", "sample", "price")
_VIEW_FIELDS = {name for name in vars(View) if not name.startswith("_") and name not in _COMMON_NAMES}


def candidates(space: dict[str, Any]) -> dict[str, object]:
    """The student's own bots by name: one for each class or instance, and the functions of a view."""
    named = {id(value): (name, value) for name, value in reversed(space.items()) if not name.startswith("_")}
    own = dict(reversed(named.values()))
    instances = {name: value for name, value in own.items() if _is_own_class(type(value))}
    made = {type(value) for value in instances.values()}
    classes = {name: value for name, value in own.items() if _is_own_class(value) and value not in made}
    functions = {name: value for name, value in own.items() if _takes_a_view(value)}
    found = classes | instances | functions
    # A function that another bot calls is that bot's helper.
    called = {name for owner, bot in found.items() for name in _globals_used(bot, space) - {owner}}
    return {name: bot for name, bot in found.items() if name not in functions or name not in called}


def without_base(space: dict[str, Any]) -> str | None:
    """The name of a class that has a hook, and was meant to be a bot."""
    classes = {
        name: value for name, value in space.items() if type(value) is type and not issubclass(value, Bot)
    }
    return next((name for name, kind in classes.items() if vars(kind).keys() & set(HOOKS)), None)


def leans_on(pickler: BotPickler) -> tuple[str, ...]:
    """Only the code that the bot can reach counts, so that sparring with the Expert is no offence."""
    mentioned = {
        name for code in pickler.code for name in (*code.co_names, *code.co_consts) if type(name) is str
    }
    own = {part for code in pickler.code for part in code.co_qualname.split(".")}
    return tuple(name for name in NOT_OWN_WORK if name in pickler.library or name in mentioned - own)


def remarks_on(name: str, bot: object, space: dict[str, Any]) -> list[str]:
    """What shows only beside the rest of the file: a bot that is out of date, or not the student's."""
    bot = bot.func if isinstance(bot, functools.partial) else bot
    kind = bot if isinstance(bot, type | FunctionType) else type(bot)
    if isinstance(kind, FunctionType):
        outermost = kind.__code__.co_qualname.partition(".")[0]  # a function may have made it
        made_from: dict[str, object] = {outermost: kind} if kind.__globals__ is space else {}
        is_built_in = _is_ours(kind)
    else:
        own = [base for base in kind.__mro__ if _is_own_class(base)]
        made_from = {
            base.__qualname__: base for base in reversed(own) if base.__module__ == space["__name__"]
        }
        adds = {key for base in own for key in vars(base) if not key.startswith("_") or key == "__init__"}
        is_built_in = issubclass(kind, Bot) and adds <= {"name"} and not hasattr(bot, "function")
        kind = next((base for base in kind.__mro__ if _is_ours(base)), kind)
    remarks = [
        f"`{name}` was made before `{old}` was last defined, {OUTDATED}. "
        f"Set `{name}` again below the last one."
        for old, value in made_from.items()
        if old != name and _is_redefined(old, value, space.get(old))
    ]
    if is_built_in:
        remarks.append(f"`{name}` is the built-in `{kind.__name__}`, {BUILT_IN}.")
    return remarks


def _is_redefined(name: str, old: object, new: object) -> bool:
    if type(new) is not type(old) or getattr(new, "__qualname__", None) != name:
        return False
    if isinstance(old, FunctionType) and isinstance(new, FunctionType):
        versions = (getattr(each, "__code__", new.__code__) for each in (new, inspect.unwrap(new)))
        return not any(code is old.__code__ for each in versions for code in statements.nested(each))
    return new is not old


def _is_ours(value: type | FunctionType) -> bool:
    return str(value.__module__).startswith("modernart_widget.")


def _is_own_class(value: object) -> bool:
    is_bot = issubclass(type(value), type) and issubclass(value, Bot)  # type: ignore[arg-type]
    return is_bot and not value.__module__.startswith("modernart_widget.")


def _takes_a_view(value: object) -> bool:
    if type(value) is not FunctionType or not is_users(value.__code__.co_filename):
        return False
    function = inspect.unwrap(value)
    code = getattr(function, "__code__", value.__code__)
    if not code.co_argcount or code.co_argcount - len(getattr(function, "__defaults__", None) or ()) > 1:
        return False
    first, annotation = code.co_varnames[0], ""
    with contextlib.suppress(NameError):  # Python 3.14 evaluates a module's annotations only now
        annotation = str(value.__annotations__.get(first))
    if first == "view" or "View" in annotation:
        return True
    return first not in ("game", "table") and bool(set(code.co_names) & (_VIEW_FIELDS | {"estimate"}))


def _globals_used(bot: object, space: dict[str, Any]) -> set[str]:
    """The global names that a bot's code reads, by way of other functions too."""
    kind = bot if isinstance(bot, type) else type(bot)
    unread = [bot, *(value for base in kind.__mro__ if _is_own_class(base) for value in vars(base).values())]
    names: set[str] = set()
    while unread:
        function = unread.pop()
        if type(function) is FunctionType:
            new = statements.names_in(statements.nested(function.__code__)) - names
            names |= new
            unread += [space[name] for name in new if name in space]
            if function is not bot:  # a class may take a function as its hook: `choose_limit = worth`
                names.add(function.__name__)
    return names
