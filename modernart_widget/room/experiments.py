"""`RoomExperiment`: what a cell or a script holds of an experiment in a room."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from modernart_widget.room.activities import Activity
from modernart_widget.room.child import RoomProcess
from modernart_widget.sandbox.pickling import dump

if TYPE_CHECKING:
    from pandas import DataFrame

    from modernart_widget.classroom.results.record import Row


class RoomExperiment(Activity):
    """The class bids against itself, from `room.experiment()`. As a cell's last line, it is the projector."""

    _title = "Experiment"

    def __init__(self, child: RoomProcess, id: int) -> None:
        super().__init__(child, id)
        self._known: tuple[object, list[Row]] = (None, [])

    @property
    def results(self) -> "DataFrame":
        """A row for each student in each round that has closed, and for each unit or sale of it."""
        from modernart_widget.classroom.results.record import to_frame

        return to_frame(self._pooled_rows(), live=True).drop(columns=["experiment", "run", "rule"])

    def _pooled_rows(self) -> "list[Row]":
        """The same list, for as long as nothing has changed."""
        if (edition := self._child.ask("edition", self._id)) != self._known[0]:
            self._known = edition, self._child.ask("results", self._id)
        return self._known[1]


def pickled_plan(
    format: Any, seed: int, shared: dict[str, Any], groups: Any, bid_time: float, folder: Path
) -> tuple[str, bytes]:
    """The arguments of `room.experiment`, checked: what tells this call from others, and its pickled plan."""
    from modernart_widget.classroom.live.plan import LivePlan

    plan = LivePlan.of(format, seed, shared, groups, bid_time, folder)
    try:
        return plan.key, dump(plan)[0]
    except Exception as error:
        raise TypeError(
            f"A rule, market or robot cannot be sent to the room's process: {error}. "
            "It must not hold an open file, a lock or a widget."
        ) from None
