"""A student's folder on disk: written for loading, and read back for play, both within limits."""

import re
from collections.abc import Callable
from pathlib import Path, PurePosixPath

from modernart_widget._files import Listed, is_library, is_zip, listing
from modernart_widget.arena.reports import listed

MOST_BYTES = 50_000_000  # of one file; a notebook keeps its pictures
MOST_LISTED = 100_000
MOST_FILES = 2_000
MOST_LOADING_BYTES = 100_000_000
MOST_PLAYING_BYTES = 20_000_000

_FOR_PEOPLE = re.compile(r"(?i)[._]ipynb|\.(pdf|html|docx?|odt|pptx|mp4|mov)$")
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
_ENVIRONMENT_PARTS = ("bin", "Scripts", "lib", "Lib", "Library", "DLLs", "include", "share", "conda-meta")

# By their paths in the student's folder, where a zip counts as a folder.
Files = dict[PurePosixPath, Listed]


def without_environments(files: Files) -> tuple[Files, list[str]]:
    """The student's own files, and a remark on the rest. An environment may share its folder with them."""
    roots = {path.parent for path in files if path.name in _ENVIRONMENT_MARKS}
    libraries = {path for path in files if is_library(path.name)}
    if not roots and not libraries:
        return files, []
    installed = libraries | {root / part for root in roots for part in _ENVIRONMENT_PARTS}
    own = {path: file for path, file in files.items() if installed.isdisjoint([path, *path.parents])}
    return own, ["A virtual environment or other installed libraries were left out."]


def write_folder(folder: Path, files: Files, entry: PurePosixPath, code: str) -> tuple[Path, list[str]]:
    """Unpack the files for running `entry`, one of them. Returns its place, and remarks."""
    folder = folder.resolve()  # Windows may know the temporary folder by a short name
    zips = {path for path in files if is_zip(path.name)}
    # Zips are unpacked where they lie, and what came with the entry hides its namesakes from other zips.
    around = {path: file for path, file in files.items() if path not in entry.parents}
    by_distance = sorted(around, key=lambda path: -len(zips & ({*path.parents} ^ {*entry.parents})))
    places = {_unzipped(path, zips): around[path] for path in by_distance}
    kept, left = _fitting(places, MOST_LOADING_BYTES, lambda path: places[path] is files[entry], code)
    for path, file in kept.items():
        target, found = (folder / path).resolve(), file.read(MOST_BYTES)
        try:
            if found.problem or not target.is_relative_to(folder):
                raise OSError
            (target if file.is_folder else target.parent).mkdir(parents=True, exist_ok=True)
            if not file.is_folder:
                target.write_bytes(found.data)
        except (OSError, ValueError):  # also a name that this system does not allow
            left.append(str(path))
    limits = (
        f"{MOST_BYTES / 1e6:g} MB a file, {MOST_LOADING_BYTES / 1e6:g} MB and {MOST_FILES:,} files in all"
    )
    remarks = [f"Left out as unreadable or past the limits ({limits}): {listed(left)}."] if left else []
    return folder / _unzipped(entry, zips), remarks


def read_folder(folder: Path, code: str) -> tuple[dict[str, bytes], list[str]]:
    """The files that a bot has while it plays, and remarks. A folder's name ends in "/"."""
    try:
        with listing(folder, MOST_LISTED, most_depth=0) as found:
            files = {file.name: file for file in found if not file.problem and not _is_for_people(file)}
            kept, left = _fitting(files, MOST_PLAYING_BYTES, lambda path: path.suffix == ".py", code)
            contents = {
                f"{path}{'/' * file.is_folder}": file.read(MOST_BYTES).data for path, file in kept.items()
            }
    except (OSError, ValueError):  # its code has removed the folder, or flooded it
        contents, left = {}, ["its folder"]
    limits = f"{MOST_PLAYING_BYTES / 1e6:g} MB and {MOST_FILES:,} files"
    return contents, [f"While it plays a bot has at most {limits}, so not {listed(left)}."] if left else []


def _is_for_people(file: Listed) -> bool:
    return not file.is_folder and bool(_FOR_PEOPLE.search(file.name.name))


def _unzipped(path: PurePosixPath, zips: set[PurePosixPath]) -> PurePosixPath:
    folders = [folder.name for folder in reversed(path.parents) if folder not in zips]
    return PurePosixPath(*folders, path.name)


def _fitting(
    files: Files, most_bytes: int, is_vital: Callable[[PurePosixPath], bool], code: str
) -> tuple[Files, list[str]]:
    """What fits, and the names of the rest. Modules and what the code names go first, then the small."""

    def rank(path: PurePosixPath) -> tuple[bool, bool, int, PurePosixPath]:
        return not is_vital(path), path.suffix != ".py" and path.name not in code, files[path].size, path

    kept: Files = {}
    left = []
    for path in sorted(files, key=rank):
        if files[path].size <= min(most_bytes, MOST_BYTES) and len(kept) < MOST_FILES:
            kept[path] = files[path]
            most_bytes -= files[path].size
        else:
            left.append(str(path))
    return kept, left
