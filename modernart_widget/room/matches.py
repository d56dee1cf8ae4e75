"""`Match`: what a cell or a script holds of a game in a room."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from modernart_widget._numbers import count, number
from modernart_widget._spelling import brief
from modernart_widget.arena.entrants import entrants
from modernart_widget.bots.levels import key_of, styles
from modernart_widget.bots.seating import BotLike, as_bot
from modernart_widget.engine.game import Game
from modernart_widget.engine.players import distinct
from modernart_widget.engine.rules import FEWEST_SEATS, MOST_SEATS, Rules, as_rules
from modernart_widget.room.activities import Activity
from modernart_widget.room.hosting.plan import BotSeat, Plan, wire_rules
from modernart_widget.room.results import Results
from modernart_widget.sandbox.pickling import PickledBot
from modernart_widget.table.seats import CUSTOM
from modernart_widget.wire.table_intents import LONGEST_WAIT

if TYPE_CHECKING:
    from pandas import DataFrame

Bots = str | BotLike | Iterable[BotLike] | Mapping[str, BotLike]


class Match(Activity):
    """A game at all the tables of a room, from `room.game()`. As a cell's last line, it is the projector."""

    _title = "Match"

    @property
    def games(self) -> tuple[Game, ...]:
        """A copy of each table's game as it stands, with all its secrets. Table 1 is the first."""
        return self._results().games()

    @property
    def standings(self) -> "DataFrame":
        """A row for each seat, best first. Peers held the same cards, or without `same_deal` shared a table.

        `place` is among the `peers`, and `lead` is the money less their mean; they are missing until the
        table has finished. `missed` counts the moves that were made for a person.
        """
        return self._results().standings()

    def sales(self) -> "DataFrame":
        """A row for each lot sold, as in `game.sales()`, with its `table`."""
        return self._results().sales()

    def _results(self) -> Results:
        results: Results = self._child.ask("results", self._id)
        return results


def planned(
    seats: int | None,
    rules: Rules | str,
    seed: int | None,
    same_deal: bool,
    bots: Bots,
    pace: float,
    move_time: float,
    hints: bool,
) -> tuple[Plan, dict[str, PickledBot]]:
    """The arguments of `room.game`, checked, and the user's own bots by name."""
    for name, switch in (("same_deal", same_deal), ("hints", hints)):
        if not isinstance(switch, bool):
            raise ValueError(f"{name} must be True or False, not {brief(switch)}.")
    cast, pickles = _cast(bots)
    plan = Plan(
        rules=wire_rules(as_rules(rules)),
        seats=None if seats is None else count("seats", seats, FEWEST_SEATS, MOST_SEATS),
        seed=None if seed is None else count("seed", seed),
        same_deal=same_deal,
        bots=cast,
        pace=number("pace", pace, 0, LONGEST_WAIT, kind="a number of seconds"),
        move_time=number("move_time", move_time, 0, LONGEST_WAIT, above=True, kind="a number of seconds"),
        hints=hints,
        call=True,
    )
    plan.game_rules()
    return plan, pickles


def _cast(bots: Bots) -> tuple[str | tuple[BotSeat, ...], dict[str, PickledBot]]:
    if isinstance(bots, str):
        styles(bots)
        return bots, {}
    given = (
        list(bots.values() if isinstance(bots, Mapping) else bots) if isinstance(bots, Iterable) else [bots]
    )
    listed = entrants(bots if isinstance(bots, Mapping) else given, "bots")
    if not listed:
        raise ValueError('bots is empty. Give a level such as "normal", a bot, or a list of bots.')
    seats, pickles = [], {}
    for bot, entrant, name in zip(given, listed, distinct(each.name for each in listed), strict=True):
        is_ours = getattr(bot, "__module__", "").startswith("modernart_widget.bots.")
        key = key_of(as_bot(bot)) if is_ours else None
        seats.append(BotSeat(key or CUSTOM, name))
        if key is None:
            pickles[name] = entrant.pickled
    return tuple(seats), pickles
