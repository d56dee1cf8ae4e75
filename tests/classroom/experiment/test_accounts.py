"""Several users of one machine, each with a uid of their own, share a folder."""

import contextlib
import os
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from modernart_widget import lab
from modernart_widget.classroom.experiment import solutions
from tests.classroom.experiment.playing import Student

TEACHER, ADA, BEN, OUTSIDER, COURSE = range(61_001, 61_006)
THIRD = lab.Sealed(lambda bids: [bids[2]], name="third-price")
# Open to all, a drop box that only the teacher may list, and the course's group with and without setgid.
MODES = [0o1777, 0o1733, 0o2770, 0o3770, 0o770]


@pytest.fixture
def machine(monkeypatch):
    """A folder that every user can reach, which pytest's own is not."""
    if not hasattr(os, "geteuid") or os.geteuid():
        pytest.skip("only root can act as several users")
    shares = iter(range(1, 99))  # each solve gives other bids

    def solved(auction, *_):
        share = next(shares)
        return SimpleNamespace(settled=True, strategies=[lambda value: share * value] * auction.buyers)

    monkeypatch.setattr(solutions, "solved", solved)
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        root.chmod(0o755)
        monkeypatch.chdir(root)
        try:
            os.chown(root, TEACHER, COURSE)
        except OSError:
            pytest.skip("this container has no other uids")
        # The others may be unable to read Python's own files, so all that is imported late is imported now.
        Student(["first-price", THIRD], rounds=1, save_to="trial").play()
        assert len(lab.pool("trial").frame) == 2
        yield root


@contextlib.contextmanager
def logged_in(user, home):
    """In a kernel of their own, and with a umask that keeps everything private."""
    (home / str(user)).mkdir(mode=0o700, exist_ok=True)
    os.chown(home / str(user), user, user)
    solutions._in_memory.clear()
    groups, group, umask = os.getgroups(), os.getegid(), os.umask(0o077)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LOGNAME", f"user-{user}")
        patch.setenv("XDG_STATE_HOME", str(home / str(user)))
        try:
            os.setgroups([] if user == OUTSIDER else [COURSE])
            os.setegid(user)
            os.seteuid(user)
            yield
        finally:
            os.seteuid(0)
            os.setegid(group)
            os.setgroups(groups)
            os.umask(umask)


def shared(machine, mode):
    folder = machine / "class"
    folder.mkdir()
    os.chown(folder, TEACHER, COURSE)
    folder.chmod(mode)
    return folder


def robots_share(student):
    return round(student.last.equilibrium_bid / student.last.value)


@pytest.mark.parametrize("mode", MODES, ids=oct)
def test_namesakes_keep_their_files_meet_the_same_robots_and_reach_the_teacher(machine, mode):
    folder, shares = shared(machine, mode), set()
    for user, rounds in ((ADA, 1), (BEN, 1), (ADA, 2)):
        with logged_in(user, machine):
            student = Student(THIRD, name="Kim", rounds=rounds, save_to=folder).play(rounds=1)
        assert (student.snapshot["notice"], len(student.widget.results)) == (None, rounds)
        shares.add(robots_share(student))
    with logged_in(TEACHER, machine):
        pool = lab.pool(folder)
        (problem,) = pool.problems
        assert ("two students" in problem, len(shares)) == (True, 1)
        with pytest.warns(UserWarning, match="two students"):
            pool.set_aside(pool.frame[:1])
            assert list(lab.pool(folder).frame.set_aside) == [True, False, False]


@pytest.mark.parametrize("mode", [0o1777, 0o2770, 0o770], ids=oct)
def test_the_student_who_makes_this_weeks_folder_locks_nobody_out(machine, mode):
    folder = shared(machine, mode) / "spring" / "week-3"
    for user in (ADA, BEN):
        with logged_in(user, machine):
            Student("first-price", name=f"Student {user}", save_to=folder).play(rounds=1)
    with logged_in(TEACHER, machine):
        assert len(lab.pool(folder).frame) == 2
    assert folder.stat().st_mode & 0o7777 == mode


def test_results_are_opened_to_nobody_whom_the_folder_keeps_from_writing(machine):
    for folder, rights in ((shared(machine, 0o2775), 0o640), (machine / str(ADA) / "own", 0o600)):
        with logged_in(ADA, machine):
            Student("first-price", save_to=folder).play(rounds=1)
        assert [file.stat().st_mode & 0o777 for file in folder.iterdir()] == [rights]
    with logged_in(OUTSIDER, machine):
        student = Student("first-price", save_to=machine / "class").play(rounds=1)
    assert (student.snapshot["notice"]["key"], len(student.widget.results)) == ("lab.notice.unsaved", 1)


def test_a_classmates_damaged_equilibrium_that_cannot_be_replaced_stops_nobody(machine):
    folder = shared(machine, 0o1777)
    with logged_in(ADA, machine):
        first = Student(THIRD, rounds=1, save_to=folder).play()
        (file,) = folder.glob(".*")
        file.write_text("{")
    with logged_in(BEN, machine):
        second = Student(THIRD, rounds=1, save_to=folder).play()
    assert (robots_share(second) - robots_share(first), list(folder.glob(".*"))) == (1, [file])


def test_a_typed_name_stays_with_its_account(machine):
    folder = shared(machine, 0o1777)
    with logged_in(ADA, machine):
        Student("dutch", name=None, save_to=folder).send("name", name="Ada")
    for user, name in ((BEN, ""), (ADA, "Ada")):
        with logged_in(user, machine):
            assert Student("dutch", name=None, save_to=folder).snapshot["name"] == name
