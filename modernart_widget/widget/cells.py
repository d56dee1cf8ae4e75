"""Which notebook cell made a widget, so that running the cell again can close the old one."""

import sys
import weakref
from typing import Protocol


class _Closable(Protocol):
    def close(self) -> None: ...


_made_by: "weakref.WeakKeyDictionary[_Closable, tuple[str, str]]" = weakref.WeakKeyDictionary()


def _running_cell() -> tuple[str, str] | None:
    """The cell's id and this run's id, in a Jupyter kernel whose front end tells them."""
    ipython = sys.modules.get("IPython")
    kernel = getattr(ipython and ipython.get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel and hasattr(kernel, "get_parent") else {}
    cell = request.get("metadata", {}).get("cellId")
    return (cell, request["header"]["msg_id"]) if cell else None


def replace_earlier_runs(widget: _Closable) -> None:
    """Close the widgets that earlier runs of the running cell made, and note this one."""
    if (now := _running_cell()) is None:
        return
    for old, (cell, run) in list(_made_by.items()):
        if cell == now[0] and run != now[1]:
            del _made_by[old]
            old.close()
    _made_by[widget] = now
