"""From a class's download to the students in it, each with their files under the original names."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from modernart_widget._files import Listed, is_zip
from modernart_widget.arena.homework.collecting.folders import Files, without_environments
from modernart_widget.arena.homework.collecting.layouts import (
    NBGRADER_CLASS,
    Claim,
    claims_on,
    is_bookkeeping,
)
from modernart_widget.arena.homework.collecting.scripts import (
    SAME_TIME,
    files_used,
    is_code,
    person_in,
    ranked_scripts,
)
from modernart_widget.engine.players import LONGEST_NAME, distinct

_CODE_ENDING = re.compile(r"(?i)(\.py|[._]ipynb)(\.\w+)?$|\.(json|txt)$")
_DATA_SUFFIXES = (".json", ".csv", ".tsv", ".txt", ".npy", ".npz", ".pkl", ".yaml", ".yml", ".toml", ".pt")


@dataclass(eq=False)
class Student:
    name: str
    files: Files
    id: str = ""
    remarks: tuple[str, ...] = ()
    is_loose: bool = False  # their files lie among those of the class
    borrowed: Files = field(default_factory=dict)  # what their code uses of the class's files
    is_helper: bool = False  # code that another's imports: without a bot, it is nobody
    section: str = ""  # their folder's folder, if it was a guess that this is not one student


def find_students(files: Iterable[Listed]) -> tuple[list[Student], list[str]]:
    """The students by name, and the files that are nobody's."""
    found, left = _read_class({file.name: file for file in sorted(files, key=lambda file: file.name)})
    found.sort(key=lambda student: (student.name, student.id))
    namesakes = Counter(student.name for student in found)
    names = [f"{s.name} ({s.id})" if s.id and namesakes[s.name] > 1 else s.name for s in found]
    for student, name in zip(found, distinct(map(_tidy, names)), strict=True):
        student.name = name
    return found, left


def one_student(name: str, files: Iterable[Listed]) -> Student:
    return Student(_tidy(name), {file.name: file for file in files})


def _read_class(files: Files) -> tuple[list[Student], list[str]]:
    """The students in one folder: by a platform's layout, and else one for each folder or file."""
    items = _items(files)
    claims = _claims(items)
    students = _claimed(claims, items)
    taken = {claim.item for claim in claims}
    rest = {
        item: held
        for item, held in items.items()
        if item not in taken and not is_bookkeeping(item, items) and not _is_unpacked(held, files)
    }
    named, left = _named_after(rest, is_flat=not claims)
    folders = [student for student in named if not student.is_loose]
    sections = [] if claims else _sections(folders)
    is_alone = len(named) == 1 and not claims
    for student in named:
        is_known = not student.is_loose and (student.name == NBGRADER_CLASS or _is_download(student.files))
        if is_known or student in sections or (is_alone and student in folders):
            inner, inner_left = _read_class(student.files)
            if is_known or _is_class(inner):
                is_guess = not is_known and not is_alone
                students += [replace(each, section=student.name) for each in inner] if is_guess else inner
                left += inner_left
                continue
        students.append(student)
    return students, left


def _is_unpacked(held: Files, around: Files) -> bool:
    """Whether it is the class's zip, and lies beside what came out of it."""
    members = {path: file for path, file in held.items() if path.parts and not file.is_folder}
    is_there = all(path in around and around[path].size == file.size for path, file in members.items())
    return is_there and len(members) > 1 and _is_class(_read_class(members)[0])


def _items(files: Files) -> dict[str, Files]:
    """What lies directly in a folder, each with all that is below it. Its own entry has the path "."."""
    items: dict[str, Files] = defaultdict(dict)
    for path, file in files.items():
        if path.parts:
            items[path.parts[0]][PurePosixPath(*path.parts[1:])] = file
    return dict(items)


def _claims(items: dict[str, Files]) -> list[Claim]:
    return claims_on({item: held.get(PurePosixPath()) for item, held in items.items()})


def _claimed(claims: list[Claim], items: dict[str, Files]) -> list[Student]:
    by_student = defaultdict(list)
    for claim in claims:
        by_student[claim.name, claim.id].append(claim)
    students = []
    for (name, id), own in by_student.items():
        attempts = sorted({claim.attempt for claim in own})
        last = [claim for claim in own if claim.attempt == attempts[-1]]
        remarks = [remark for claim in last for remark in claim.remarks]
        if len(attempts) > 1:
            remarks.append(f"Of {len(attempts)} attempts the last counts ({attempts[-1]}).")
        files: Files = {}
        for claim in last:
            for path, found in items.get(claim.item, {}).items():
                file = replace(found, modified=claim.upload * SAME_TIME) if claim.upload else found
                places = [PurePosixPath(original) / path for original in claim.originals]
                if not file.is_folder and not is_zip(claim.item):  # a file cannot be the student's folder
                    places = [place if place.parts else PurePosixPath(claim.item) for place in places]
                if places and (older := files.get(places[0])) and is_code(older):
                    files = {place: other for place, other in files.items() if other is not older}
                    remarks.append(f"Of several attempts at {places[0].name} the last counts.")
                files |= dict.fromkeys(places, file)
        students.append(Student(name, files, id, tuple(dict.fromkeys(remarks))))
    return students


def _named_after(items: dict[str, Files], is_flat: bool) -> tuple[list[Student], list[str]]:
    """A student for each folder, zip or file, unless it is only there for the others' code."""
    by_name: dict[str, Student] = {}
    for item, held in items.items():
        own = held.get(PurePosixPath())
        loose = own if own and not own.is_folder and not is_zip(item) else None
        name = _stem(item, loose)
        student = by_name.setdefault(name, Student(name, {}, is_loose=True))
        student.is_loose &= bool(loose)
        student.files |= {PurePosixPath(item): loose} if loose else held
    students = list(by_name.values())
    around = {item / path: file for item, held in items.items() for path, file in held.items()}
    coders = [student for student in students if student.is_loose and _has_code(student.files)]
    used: set[Listed] = set()
    for student in coders:
        student.borrowed = files_used(student.files, around)
        used.update(student.borrowed.values())
    # Among students' folders a lone PDF is the task, but among students' files it is somebody's.
    is_flat = is_flat and (bool(coders) or any(map(is_zip, items)))
    kept, left = [], []
    for student in students:
        student.is_helper = not used.isdisjoint(student.files.values())
        is_work = is_flat and not all(map(_is_data, student.files))
        if _has_code(student.files) or (not student.is_helper and (is_work or not student.is_loose)):
            kept.append(student)
        elif not student.is_helper:
            left += [str(file.name) for file in student.files.values()]
    return kept, left


def _stem(item: str, loose: Listed | None) -> str:
    """A name may hold dots, as j.smith does."""
    if not loose:
        return item[: -len(".zip")] if is_zip(item) else item
    stem = _CODE_ENDING.sub("", item)
    return stem if stem != item or is_code(loose) else re.sub(r"(\.tar)?\.\w+$", "", item)


def _is_data(path: PurePosixPath) -> bool:
    return path.suffix.lower() in _DATA_SUFFIXES and PurePosixPath(path.stem).suffix not in (".py", ".ipynb")


def _has_code(files: Files) -> bool:
    return any(map(is_code, without_environments(files)[0].values()))


def _is_class(students: list[Student]) -> bool:
    """Whether what was found in a folder is a class, and not the parts of one student's work."""
    people = [student for student in students if not student.is_helper]
    coders = [student for student in people if _has_code(student.files)]
    counted = coders if any(student.is_loose for student in coders) else people
    persons = {person_in(student.name) for student in counted} - {""}
    return len(persons) > 1 or any(student.id for student in coders or students)


def _is_download(files: Files) -> bool:
    """Whether a platform made this folder, or the one that it wraps."""
    items = _items(files)
    if len(items) == 1:
        return _is_download(*items.values())
    return len({claim.id for claim in _claims(items) if _has_code(items.get(claim.item, {}))}) > 1


def _sections(folders: list[Student]) -> list[Student]:
    """Those with code, if each holds several students. Names that recur in most of them are no students."""
    inner = {folder: _persons_in(folder) for folder in folders if _has_code(folder.files)}
    names = [name for persons in inner.values() for name in persons]
    are_many = len(names) > len(folders) and 2 * len(set(names)) > len(names)
    return list(inner) if are_many and all(len(persons) > 1 for persons in inner.values()) else []


def _persons_in(folder: Student) -> set[str]:
    """Who may have a subfolder with code, or a file with a bot. `Ada_first.py` in `Ada` is her own."""
    names = [
        student.name
        for student in _named_after(_items(folder.files), is_flat=True)[0]
        if not student.is_helper
        and _has_code(student.files)
        and (not student.is_loose or any(script.promise for script in ranked_scripts(student.files)))
    ]
    return {person_in(name) for name in names if not _words(name) & _words(folder.name)} - {""}


def _words(name: str) -> set[str]:
    return set(map(person_in, re.findall(r"[^\W\d_]{2,}", name))) - {""}


def _tidy(name: str) -> str:
    return name.strip().encode(errors="replace").decode()[:LONGEST_NAME].strip() or "unnamed"
