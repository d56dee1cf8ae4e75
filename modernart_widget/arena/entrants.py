"""From what a user passes as `bots` to pickled bots with names."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from modernart_widget._spelling import brief
from modernart_widget.bots.base import Bot
from modernart_widget.bots.seating import BotLike, as_bot
from modernart_widget.engine.players import check_name
from modernart_widget.sandbox.pickling import PickledBot, pickle_bot
from modernart_widget.sandbox.tracebacks import headline

Bots = Iterable[BotLike] | Mapping[str, BotLike]


class Entrant(NamedTuple):
    name: str
    pickled: PickledBot
    names_itself: bool = False  # a class, whose `__init__` may still choose a name


def entrant(bot: BotLike, name: str | None = None) -> Entrant:
    """Check and pickle a bot. A class is not called here, since its `__init__` may be at fault."""
    is_class = isinstance(bot, type) and issubclass(bot, Bot)
    if name is None:
        own = getattr(bot, "name", None) if is_class else as_bot(bot).name
        title = own if isinstance(own, str) else getattr(bot, "__name__", type(bot).__name__)
    else:
        title = name
        if not is_class:
            as_bot(bot)
    check_name(title)
    try:
        pickled = pickle_bot(bot)
    except Exception as error:
        raise TypeError(
            f"{title} cannot be copied for a game ({headline(error)}). Does it use a variable that holds "
            "an open file, a table or another widget? Each game needs a fresh copy of all that a bot uses."
        ) from error
    return Entrant(title, pickled, names_itself=is_class and name is None)


def entrants(bots: Bots | BotLike, what: str) -> list[Entrant]:
    """From a list, a dict by name, or a single bot."""
    if isinstance(bots, Mapping):
        return [entrant(bot, check_name(name)) for name, bot in bots.items()]
    if isinstance(bots, Bot) or callable(bots):
        return [entrant(bots)]
    if isinstance(bots, str | bytes) or not isinstance(bots, Iterable):
        hint = " For a folder of submissions, pass ma.load_bots(folder)." if what == "bots" else ""
        raise TypeError(
            f"{what} must be a list of bots, or a dict from name to bot, not {brief(bots)}.{hint}"
        )
    return [entrant(bot) for bot in bots]
