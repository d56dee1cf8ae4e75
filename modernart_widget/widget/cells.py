"""The notebook cell that is running: which widgets it made, and how to speak in its name later."""

import contextvars
import sys
import weakref
from collections.abc import Callable
from typing import Any, Protocol


class _Closable(Protocol):
    def close(self) -> None: ...


class Cell:
    """One run of a cell, in a Jupyter kernel whose front end says which cell it is."""

    def __init__(self, kernel: Any, request: dict[str, Any]) -> None:
        self.id: str = request["metadata"]["cellId"]
        self.run: str = request["header"]["msg_id"]
        self._kernel, self._request = kernel, request
        self._context = contextvars.copy_context()

    def speak(self, action: Callable[[], None]) -> None:
        """Act as if the cell were running. Output in the name of a click or a timer appears nowhere."""
        if sys.modules["ipykernel"].version_info >= (7,):
            self._context.copy().run(action)
            return
        sender, latest = self._kernel._parent_ident["shell"], self._kernel.get_parent()
        self._kernel.set_parent(sender, self._request)
        try:
            action()
        finally:
            self._kernel.set_parent(sender, latest)


def running_cell() -> Cell | None:
    ipython = sys.modules.get("IPython") if "ipykernel" in sys.modules else None
    kernel = getattr(ipython and ipython.get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel and hasattr(kernel, "get_parent") else {}
    return Cell(kernel, request) if request.get("metadata", {}).get("cellId") else None


_made_by: "weakref.WeakKeyDictionary[_Closable, tuple[str, str]]" = weakref.WeakKeyDictionary()


def replace_earlier_runs(widget: _Closable, cell: Cell) -> None:
    """Close the widgets that earlier runs of this cell made, and note this one."""
    for old, (cell_id, run) in list(_made_by.items()):
        if cell_id == cell.id and run != cell.run:
            del _made_by[old]
            old.close()
    _made_by[widget] = (cell.id, cell.run)
