"""Naming an entry after its file or its folder, whichever tells the students apart."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import PurePosixPath

from modernart_widget.engine.players import LONGEST_NAME, distinct

_MOODLE_TAIL = re.compile(r"_\d+_assignsubmission_(file|onlinetext).*")


def entry_names(paths: Sequence[PurePosixPath], loaded: Collection[PurePosixPath]) -> list[str]:
    """A name for each path: its topmost folder that holds no other entry, or else its file's name."""
    wrapping = _shared_depth(paths)
    in_folder = Counter(folder for path in paths for folder in path.parents)
    loaded_in = Counter(folder for path in loaded for folder in path.parents)
    stems = Counter(path.stem for path in paths)
    # A folder with a file that others have too, such as lesson8.ipynb, is a student's own.
    personal = {path.parent for path in paths if stems[path.stem] > 1}
    names = []
    for path in paths:
        folders = path.parents[::-1][1 + wrapping :]
        # Last week's notebook beside the entry must not cost a student their name.
        others = loaded_in if path in loaded else in_folder
        if own := [f for f in folders if others[f] == 1 and (path in loaded or not loaded_in[f])]:
            parts = [own[0].name]
        else:
            twins = sum(other.with_suffix("") == path.with_suffix("") for other in paths) > 1
            shown = folders if path.parent in personal or loaded_in[path.parent] == 1 else ()
            parts = [*(folder.name for folder in shown), path.name if twins else path.stem]
        names.append(_tidy(parts))
    return list(distinct(names))


def stray_names(
    strays: Sequence[PurePosixPath], entries: Sequence[PurePosixPath], names: Collection[str]
) -> dict[str, PurePosixPath]:
    """By name, the files of the wrong kind from students who have handed in nothing else."""
    # Two entries in one folder make it the class's; one makes it a student's own.
    held = Counter(folder for path in entries for folder in path.parents)
    wrapping = _shared_depth([*entries, *strays])
    owners: dict[str, PurePosixPath] = {}
    for path in strays:
        folders = [folder for folder in path.parents[::-1][1 + wrapping :] if held[folder] < 2]
        if folders and not held[folders[0]] and _is_beside_entries(folders[0], entries):
            owners.setdefault(_tidy([folders[0].name]), path)
        elif not folders and _is_flat(path.parent, entries):
            owners.setdefault(_tidy([path.name.partition(".")[0]]), path)
    return {name: path for name, path in owners.items() if name not in names}


def _is_beside_entries(folder: PurePosixPath, entries: Sequence[PurePosixPath]) -> bool:
    """Whether other students have folders next to this one."""
    return any(folder.parent in entry.parent.parents for entry in entries)


def _is_flat(folder: PurePosixPath, entries: Sequence[PurePosixPath]) -> bool:
    """Whether other students' files lie directly in this folder."""
    return sum(entry.parent == folder for entry in entries) > 1


def _shared_depth(paths: Sequence[PurePosixPath]) -> int:
    """How many folders wrap all the files, as the top folder of a zip does."""
    if len(paths) < 2:
        return 0
    return len(set.intersection(*(set(path.parents) for path in paths))) - 1


def _tidy(parts: list[str]) -> str:
    name = "/".join(_MOODLE_TAIL.sub("", re.sub(r"(?i)\.zip$", "", part)).strip() for part in parts)
    return name.encode(errors="replace").decode()[:LONGEST_NAME].strip() or "unnamed"
