import builtins
import io
import os
from types import SimpleNamespace

import psutil
import pytest

from modernart_widget import _memory
from modernart_widget.arena.tournaments.executors import choose_backend
from modernart_widget.sandbox import limits
from modernart_widget.sandbox.limits import checked_limits, local_workers, usable_cores

QUOTA, PERIOD = "cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"


@pytest.fixture
def cgroup(monkeypatch):
    """A machine of 128 cores, of which this process may use 64, and the files of its control group."""
    usable_cores()  # so that nothing is imported while `open` is replaced
    files, root, exists, real_open = {}, "/sys/fs/cgroup/", os.path.exists, open

    def fake_exists(path):
        return path.removeprefix(root) in files if str(path).startswith(root) else exists(path)

    def fake_open(path, *args, **kwargs):
        if str(path).startswith(root):
            return io.StringIO(files[path.removeprefix(root)])
        return real_open(path, *args, **kwargs)

    monkeypatch.setattr(os.path, "exists", fake_exists)
    monkeypatch.setattr(builtins, "open", fake_open)
    monkeypatch.setattr(os, "cpu_count", lambda: 128)
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: set(range(64)), raising=False)
    for variable in ("CPU_LIMIT", "LOKY_MAX_CPU_COUNT"):
        monkeypatch.delenv(variable, raising=False)
    return files


@pytest.mark.skipif(not psutil.LINUX, reason="control groups are Linux's")
@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, 64),
        ({"cpu.max": "max 100000\n"}, 64),
        ({"cpu.max": "150000 100000\n"}, 2),
        ({QUOTA: "50000\n", PERIOD: "100000\n"}, 1),
        ({QUOTA: "-1\n", PERIOD: "100000\n"}, 64),
    ],
)
def test_a_containers_quota_limits_the_cores(files, expected, cgroup):
    cgroup.update(files)
    assert usable_cores() == expected


@pytest.mark.parametrize(
    ("limit", "expected"), [("2.5", 3), ("0.5", 1), ("100", 8), ("0", 8), ("nan", 8), ("many", 8)]
)
def test_jupyterhubs_limit_lowers_the_cores_and_nonsense_does_not(limit, expected, cgroup, monkeypatch):
    cgroup["cpu.max"] = "800000 100000"
    monkeypatch.setenv("CPU_LIMIT", limit)
    assert usable_cores() == expected


def test_the_environment_variable_caps_even_a_number_that_was_asked_for(monkeypatch):
    monkeypatch.setenv("MODERNART_MAX_WORKERS", "1")
    assert local_workers(None) == local_workers(8) == 1
    monkeypatch.setenv("MODERNART_MAX_WORKERS", "many")
    with pytest.raises(ValueError, match="MODERNART_MAX_WORKERS"):
        local_workers(None)


@pytest.mark.parametrize(
    ("where", "limit", "workers", "megabytes"),
    [
        ("MEM_LIMIT", 2**30, 2, 300),
        ("memory.max", 2**30, 2, 300),
        ("memory/memory.limit_in_bytes", 2**30, 2, 300),
        ("memory.max", 2**32, 11, 250),
        ("memory.max", 2**28, 1, 50),
        ("memory.max", "max", 32, 1_000),
        ("memory/memory.limit_in_bytes", 9223372036854771712, 32, 1_000),
        ("MEM_LIMIT", 0, 32, 1_000),
    ],
)
def test_the_workers_and_their_memory_fit_a_hubs_limit(
    where, limit, workers, megabytes, monkeypatch, tmp_path
):
    """On a node of 32 cores, beside a kernel of 200 MB."""
    monkeypatch.setattr(limits, "usable_cores", lambda: 32)
    monkeypatch.setattr(psutil.Process, "memory_info", lambda self: SimpleNamespace(rss=200e6))
    monkeypatch.setattr(_memory, "_CGROUPS", tmp_path)
    monkeypatch.delenv("MODERNART_MAX_WORKERS", raising=False)
    monkeypatch.setenv("MEM_LIMIT", str(limit) if where == "MEM_LIMIT" else "")
    (tmp_path / "memory").mkdir()
    (tmp_path / where).write_text(f"{limit}\n")
    backend = choose_backend(None, None, checked_limits(2, 1_000), False)
    allowed = [child.limits.megabytes for pool in backend._pools for child in pool._children]
    assert allowed == [megabytes] * workers
