"""The private folder in which a JupyterHub user's server and that user's rooms find each other.

A room listens there on a Unix socket named after its code. No port is ever noted down, so what a killed
room leaves behind is a socket that nothing can answer on.
"""

from pathlib import Path

EXTENSION = "modernart_widget.room.hub"
VARIABLE = "MODERNART_HUB_FOLDER"  # set by the extension, and inherited by kernels
ROUTE = "modernart"


def socket_in(folder: Path, code: str) -> Path:
    return folder / f"{code.lower().replace('-', '')}.socket"


def origin_in(folder: Path) -> Path:
    """The file that holds the hub's scheme and host, as its user's browser knows them."""
    return folder / "origin"
