"""What a cell can do with anything that a room runs: a match, or an experiment."""

from typing import TYPE_CHECKING, Any, ClassVar

from modernart_widget.room.child import RoomProcess

if TYPE_CHECKING:
    from modernart_widget.widget.room import Projector


class Shown:
    """As a cell's last line, it is the host's widget. That is made only then, so a script loads none."""

    def __init__(self, child: RoomProcess, id: int | None) -> None:
        self._child, self._id = child, id

    def _view(self) -> "Projector":
        from modernart_widget.widget.room import Projector

        return Projector(self._child, self._id)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        data, metadata = self._view()._repr_mimebundle_(**kwargs) if self._child.is_running else ({}, {})
        return {**data, "text/plain": repr(self)}, metadata


class Activity(Shown):
    _title: ClassVar[str]

    def start(self) -> None:
        """Begin, with those who have joined. If it has been started before, this does nothing."""
        self._child.ask("start", self._id)

    def stop(self) -> None:
        """End it before its time. What has been played is kept."""
        self._child.ask("change", self._id, {"stopped": True})

    @property
    def paused(self) -> bool:
        """Whether everybody waits. It can be set while it runs."""
        return bool(self._child.ask("stage", self._id)[1])

    @paused.setter
    def paused(self, paused: bool) -> None:
        self._child.ask("change", self._id, {"paused": bool(paused)})

    @property
    def over(self) -> bool:
        """Whether it has been played to its end, or was stopped."""
        return bool(self._child.ask("stage", self._id)[0] == "over")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Activity) and (self._child, self._id) == (other._child, other._id)

    def __hash__(self) -> int:
        return hash((self._child, self._id))

    def __repr__(self) -> str:
        stage = f", {self._child.ask('stage', self._id)[0]}" if self._child.is_running else ""
        return f"<{self._title} {self._id} in {self._child.folder.name!r}{stage}>"
