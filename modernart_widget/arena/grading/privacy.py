"""Taking this machine's folders out of the error messages that go to students."""

import re
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

_SLASH = r"[/\\]+"  # a message may hold the repr of a Windows path


def path_remover(source: Path) -> Callable[[str], str]:
    """A function that leaves only the last part of each path below the folders that are in use here."""
    package = Path(__file__).parents[2]
    in_use = [
        source,
        package,
        Path.cwd(),
        Path.home(),
        *map(Path, [tempfile.gettempdir(), sys.prefix, *sys.path]),
    ]
    folders = {form for folder in in_use for form in (folder.absolute(), folder.resolve())}
    roots = [
        _SLASH.join(map(re.escape, re.split(_SLASH, str(folder))))
        for folder in sorted(folders, key=lambda folder: -len(str(folder)))
        if folder.name
    ]
    paths = re.compile(
        rf"(?<![\w.])(?:{'|'.join(roots)})(?![\w-])(?:{_SLASH}([^\s/\\'\"(),:]+))*", re.IGNORECASE
    )

    def last_part(path: re.Match[str]) -> str:
        return f"…/{path[1]}" if path[1] else "…"

    return lambda text: paths.sub(last_part, text)
