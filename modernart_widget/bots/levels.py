"""The five levels, their styles, and every built-in opponent by its key."""

from collections.abc import Callable
from functools import partial

from modernart_widget._spelling import unknown
from modernart_widget.bots.base import HOOKS, Bot
from modernart_widget.bots.dealer import Dealer
from modernart_widget.bots.habits import PLAIN, Style, offer_scores
from modernart_widget.bots.simple import Cautious, Random
from modernart_widget.bots.valuation import estimate
from modernart_widget.engine.cards import Card
from modernart_widget.engine.view import View

LEVELS = ("easy", "normal", "tricky", "hard", "expert")
# So that a table of bots is not four clones. Any level can have any of them.
STYLES = {
    "bold": Style(keenness=1.08),
    "thrifty": Style(keenness=0.92),
    "loyal": Style(loyalty=0.07, favouritism=3_000),
    "hasty": Style(haste=6_000),
}

# A novice pays about this share of what a lot seems worth, give or take the second figure.
_NOVICE_SHARE, _NOVICE_WHIM = 0.68, 0.35
_NOVICE_CARELESSNESS = 0.8  # how often it plays just any card


class Regular(Dealer):
    """The normal level: a Dealer with a style."""

    _style: Style = PLAIN

    def choose_offer(self, view: View) -> Card:
        return max(offer_scores(view), key=lambda pair: pair[1] + self._style.on_card(view, pair[0]))[0]

    def _worth(self, view: View) -> float:
        return estimate(view) * self._style.on_lot(view)


class Novice(Regular):
    """The easy level: trusts today's ranking, bids by whim, and overpays for its own lots."""

    def choose_limit(self, view: View) -> float:
        seems_worth = view.lot_value * self._style.on_lot(view)
        return seems_worth * (_NOVICE_SHARE + _NOVICE_WHIM * _whim(view))

    choose_price = Bot.choose_price

    def choose_offer(self, view: View) -> Card:
        if self.rng.random() < _NOVICE_CARELESSNESS:
            return self.rng.choice(view.hand)
        return super().choose_offer(view)


class Trader(Regular):
    """The tricky level."""


class Veteran(Regular):
    """The hard level."""


def _whim(view: View) -> float:
    """From -1 to 1. It is drawn from the cards, so that it holds for a whole auction."""
    mixed = hash((view.lot, view.hand, view.seat or 0))
    return mixed % 201 / 100 - 1


def styles(level: str) -> tuple[str, ...]:
    """The ids of the styles that a level offers."""
    if level not in LEVELS:
        raise ValueError(unknown("level", level, LEVELS))
    return tuple(STYLES)


def _expert() -> Bot:
    # Late, so that only a process with an Expert in it loads NumPy.
    from modernart_widget.bots.expert import Expert

    return Expert()


_PLAYERS: dict[str, Callable[[], Bot]] = {
    "easy": Novice,
    "normal": Regular,
    "tricky": Trader,
    "hard": Veteran,
    "expert": _expert,
}


def _styled(level: str, style: str) -> Bot:
    bot = _PLAYERS[level]()
    bot.name = style.title()
    vars(bot)["_style"] = STYLES[style]
    return bot


# Saved games hold these keys, so none may ever be dropped.
BUILT_IN: dict[str, Callable[[], Bot]] = {
    "Random": Random,
    "Cautious": Cautious,
    "Dealer": Dealer,
    "Expert": _expert,
    **{f"{level}/{style}": partial(_styled, level, style) for level in LEVELS for style in STYLES},
}

_LEVEL_OF_CLASS = {
    "Novice": "easy",
    "Regular": "normal",
    "Trader": "tricky",
    "Veteran": "hard",
    "Expert": "expert",
}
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
