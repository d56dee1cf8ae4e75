"""The built-in opponents by key. Saved games hold these keys, so none may ever be dropped."""

from collections.abc import Callable
from functools import partial

from modernart_widget._spelling import unknown
from modernart_widget.bots.base import HOOKS, Bot
from modernart_widget.bots.casual import Novice, Regular
from modernart_widget.bots.dealer import Dealer
from modernart_widget.bots.simple import Cautious, Random
from modernart_widget.bots.styles import PLAIN, STYLES

LEVELS = ("easy", "normal", "hard")


def styles(level: str) -> tuple[str, ...]:
    """The ids of the styles that a level offers."""
    if level not in LEVELS:
        raise ValueError(unknown("level", level, LEVELS))
    return tuple(STYLES)


def _expert() -> Bot:
    # Late, so that only a process with an Expert in it loads NumPy.
    from modernart_widget.bots.expert import Expert

    return Expert()


_PLAYERS: dict[str, Callable[[], Bot]] = {"easy": Novice, "normal": Regular, "hard": _expert}


def _styled(level: str, style: str) -> Bot:
    bot = _PLAYERS[level]()
    bot.name = style.title()
    vars(bot)["_style"] = STYLES[style]
    return bot


BUILT_IN: dict[str, Callable[[], Bot]] = {
    "Random": Random,
    "Cautious": Cautious,
    "Dealer": Dealer,
    "Expert": _expert,
    **{f"{level}/{style}": partial(_styled, level, style) for level in LEVELS for style in STYLES},
}

_LEVEL_OF_CLASS = {"Novice": "easy", "Regular": "normal", "Expert": "hard"}
_STYLE_IDS = {style: name for name, style in STYLES.items()}


def key_of(bot: object) -> str | None:
    """The key in BUILT_IN that makes this bot again; None for anything that a user wrote or changed."""
    kind = type(bot)
    if not isinstance(bot, Bot) or not kind.__module__.startswith(f"{__package__}."):
        return None
    if any(hook in vars(bot) for hook in HOOKS):
        return None
    style = getattr(bot, "_style", PLAIN)
    key = kind.__name__ if style == PLAIN else f"{_LEVEL_OF_CLASS.get(kind.__name__)}/{_STYLE_IDS.get(style)}"
    return key if key in BUILT_IN else None
