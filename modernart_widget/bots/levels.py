"""The five levels, their styles, and every built-in opponent by its key."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from modernart_widget._spelling import unknown
from modernart_widget.bots.base import HOOKS, Bot
from modernart_widget.bots.characters.amateur import Amateur, Skill
from modernart_widget.bots.characters.styles import STYLES
from modernart_widget.bots.characters.temper import Temper
from modernart_widget.bots.dealer import Dealer
from modernart_widget.bots.simple import Cautious, Random

# How far the hard level falls short of Expert. More makes it weaker, and 0 makes it the expert level.
HARD_LAPSES = 0.25


class Level(NamedTuple):
    """How well a level plays. `python -m tests.benchmarks.levels` measures what a change does."""

    skill: Skill | None  # its rules of thumb, or None to think as Expert does
    whim: float
    carelessness: float


_LEVELS = {
    "easy": Level(Skill(foresight=0.08, hand_pull=0.4, share=0.73), whim=0.35, carelessness=0.9),
    "normal": Level(
        Skill(foresight=0.27, hand_pull=0.4, share=0.74, own_lot=0.92), whim=0.3, carelessness=0.75
    ),
    "tricky": Level(
        Skill(foresight=0.8, hand_pull=0.3, share=0.88, own_lot=0.7, shading=0.92, counts_cards=True),
        whim=0.22,
        carelessness=0.45,
    ),
    "hard": Level(None, whim=HARD_LAPSES, carelessness=HARD_LAPSES),
    "expert": Level(None, whim=0, carelessness=0),
}
LEVELS = tuple(_LEVELS)  # weakest first


def styles(level: str) -> tuple[str, ...]:
    """The ids of the styles that a level offers."""
    if level not in LEVELS:
        raise ValueError(unknown("level", level, LEVELS))
    return tuple(STYLES)


def _expert() -> Bot:
    # Late, so that only a process with an Expert in it loads NumPy.
    from modernart_widget.bots.expert import Expert

    return Expert()


def _styled_expert(temper: Temper) -> Bot:
    from modernart_widget.bots.characters.styled_expert import StyledExpert  # late, as above

    return StyledExpert(temper)


def _styled(level: str, style: str) -> Bot:
    skill, whim, carelessness = _LEVELS[level]
    temper = Temper(STYLES[style], whim, carelessness)
    bot = _styled_expert(temper) if skill is None else Amateur(skill, temper)
    bot.name = style.title()
    vars(bot)["_key"] = f"{level}/{style}"
    return bot


# Saved games hold these keys, so none may ever be dropped.
BUILT_IN: dict[str, Callable[[], Bot]] = {
    "Random": Random,
    "Cautious": Cautious,
    "Dealer": Dealer,
    "Expert": _expert,
    **{f"{level}/{style}": partial(_styled, level, style) for level in LEVELS for style in STYLES},
}


def key_of(bot: object) -> str | None:
    """The key in BUILT_IN that makes this bot again; None for anything that a user wrote or changed."""
    kind = type(bot)
    if not isinstance(bot, Bot) or not kind.__module__.startswith(f"{__package__}."):
        return None
    if any(hook in vars(bot) for hook in HOOKS):
        return None
    key: str = vars(bot).get("_key", kind.__name__)
    return key if key in BUILT_IN else None
