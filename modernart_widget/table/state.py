"""How a table stood, beside its game: `table.state` in a saved game.

Each field is read by itself, and one that does not fit is left out, so that a damaged record costs no game.
"""

import contextlib
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any, Literal

import msgspec
from msgspec import Meta

from modernart_widget.engine.events import Settled
from modernart_widget.engine.game import Game
from modernart_widget.table.client import TableClient
from modernart_widget.table.options import COUNTDOWN, PACE
from modernart_widget.wire.messages import LANGUAGES, Whole
from modernart_widget.wire.table_intents import LONGEST_WAIT
from modernart_widget.wire.table_snapshots import Topic

if TYPE_CHECKING:
    from modernart_widget.table.live import LiveGame

State = dict[str, Any]

# What a cell can ask for too, and what it gets if it does not.
ARGUMENTS = {"pace": PACE, "countdown": COUNTDOWN, "open_hands": False, "guide": False, "language": None}

_FIELDS: dict[str, Any] = {
    "at": Whole,
    "pace": Annotated[float, Meta(ge=0, le=LONGEST_WAIT)],
    "countdown": Annotated[float, Meta(gt=0, le=LONGEST_WAIT)] | None,
    "open_hands": bool,
    "counting": bool,
    "shouting": bool,
    "language": Literal[(None, *LANGUAGES)],
    "guide": bool,
    "guide_offered": bool,
    "explained": tuple[Topic, ...],
    "settlement": Whole | None,
    "orders": list[Whole | None],
    "outbid": list[Whole | None],
    "automatic": set[Whole],
}
_OF_THE_MOMENT = ("settlement", "orders", "outbid")
_OPTIONS = {name: name for name in ("pace", "countdown", "open_hands")} | {
    "counting": "_counting",
    "shouting": "_shouting",
}
_OF_A_CLIENT = ("language", "guide", "guide_offered", "explained", "settlement")


def capture(live: "LiveGame", manager: TableClient) -> State:
    seats = range(len(live.game.players))
    return {
        "at": live.game._move_count,
        **{name: getattr(live.options, trait) for name, trait in _OPTIONS.items()},
        **{name: getattr(manager, name) for name in _OF_A_CLIENT},
        "orders": list(map(live.orders.limits.get, seats)),
        "outbid": list(map(live.orders.outbid.get, seats)),
        "automatic": sorted(live.not_decisions),
    }


def saved_state(game: Game) -> State:
    """The fields that are sound. Read it before the game is seated, which replaces its record."""
    saved, state = (game._table or {}).get("state"), {}
    for name, value in saved.items() if isinstance(saved, dict) else ():
        with contextlib.suppress(KeyError, msgspec.ValidationError, UnicodeError):
            state[name] = msgspec.convert(value, _FIELDS[name], strict=False)  # 25.0 is 25
    if state.get("at") != game._move_count:  # the moves were edited, or no table wrote the file
        state = {name: value for name, value in state.items() if name not in ("at", *_OF_THE_MOMENT)}
    just_settled = any(isinstance(event, Settled) for event in game.view(None)._recent)
    is_unread = state.get("settlement", not game.over) and just_settled
    return state | {"settlement": len(game.tableau) if is_unread else None}


def under(state: State, arguments: Mapping[str, object], earlier: object = None) -> State:
    """Without what a cell overrules: the `arguments` that differ from the `earlier` ones, or the defaults."""
    before = ARGUMENTS | earlier if isinstance(earlier, dict) else ARGUMENTS
    changed = [name for name, value in arguments.items() if value != before[name]]
    return {name: value for name, value in state.items() if name not in changed}


def for_another_screen(state: State) -> State:
    """A file that is opened may be somebody else's, who reads another language."""
    return {name: value for name, value in state.items() if name != "language"}


def restore(state: State, live: "LiveGame", managers: list[TableClient]) -> None:
    for name in _OPTIONS.keys() & state.keys():
        setattr(live.options, _OPTIONS[name], state[name])
    for manager in managers:
        for name in state.keys() & _OF_A_CLIENT:
            setattr(manager, name, state[name])
    live.not_decisions = {number for number in state.get("automatic", ()) if number < live.game._move_count}
    live.orders.restore(live.game, live.seating.people, state.get("orders", ()), state.get("outbid", ()))
