"""The terms on which a class was graded: in words, and as a call that repeats a score."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from modernart_widget import __version__, bots
from modernart_widget.arena.entrants import Bots, entrants
from modernart_widget.arena.homework.submissions import LOAD_SECONDS
from modernart_widget.arena.reports import listed
from modernart_widget.bots.seating import BotLike
from modernart_widget.engine.rules import Rules, chosen_options
from modernart_widget.sandbox.limits import DEFAULT_MEGABYTES, MOVE_SECONDS

_USUAL = {"seats": 4, "move_timeout": MOVE_SECONDS, "memory_mb": DEFAULT_MEGABYTES, "timeout": LOAD_SECONDS}


class Opponents(NamedTuple):
    names: tuple[str, ...]
    code: str | None  # if any student can write it


def opponents(panel: Bots | BotLike) -> Opponents:
    """A student's bot in the panel stays nameless, since these names go on every page."""
    members = entrants(panel, "against")
    names = ["a bot of the instructor's choice" if bot.pickled.handed_in else bot.name for bot in members]
    given = (
        panel.values() if isinstance(panel, Mapping) else panel if isinstance(panel, Iterable) else [panel]
    )
    codes = [code for bot in given if (code := _code(bot))]
    code = codes[0] if len(codes) == 1 else f"[{', '.join(codes)}]"
    return Opponents(tuple(dict.fromkeys(names)), code if len(codes) == len(members) else None)


def _code(bot: object) -> str | None:
    """Only a built-in class: an instance may have been given a seed or a level."""
    name = getattr(bot, "__name__", "")
    return f"ma.bots.{name}" if getattr(bots, name, None) is bot else None


class Terms(NamedTuple):
    opponents: Opponents
    games: int
    rules: Rules
    seed: int
    seats: int
    limits: Mapping[str, float | None]

    @property
    def par(self) -> float:
        return 1 / self.seats

    @property
    def in_words(self) -> str:
        rules = f"the {self.rules.edition} rules" if self._plain_rules else repr(self.rules)
        return f"against {listed(self.opponents.names)}, at tables of {self.seats}, under {rules}"

    @property
    def release(self) -> str:
        return f"modernart-widget {__version__}"

    def call(self, file: str) -> str:
        rules = repr(self.rules.edition) if self._plain_rules else f"ma.{self.rules!r}"
        unusual = {
            name: value
            for name, value in {"seats": self.seats, **self.limits}.items()
            if value != _USUAL[name]
        }
        options = {"against": self.opponents.code or "opponents", "games": self.games, "rules": rules}
        words = [f"{name}={value}" for name, value in (options | {"seed": self.seed} | unusual).items()]
        return f"ma.grade({file!r}, {', '.join(words)})"

    @property
    def _plain_rules(self) -> bool:
        return len(chosen_options(self.rules)) == 1
