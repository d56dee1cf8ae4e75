"""How many cores this process may really use."""

import contextlib
import math
import os
from collections.abc import Iterator
from pathlib import Path

CAP_VARIABLE = "MODERNART_MAX_WORKERS"

_CGROUPS = Path("/sys/fs/cgroup")
_MEMBERSHIP = Path("/proc/self/cgroup")


def usable_cores() -> int:
    """The least of the machine's cores, this process's share of them, and what its container allows."""
    cores: list[float] = [os.cpu_count() or 1, *container_quotas(_CGROUPS, _MEMBERSHIP)]
    if hasattr(os, "sched_getaffinity"):
        cores.append(len(os.sched_getaffinity(0)))
    with contextlib.suppress(KeyError, ValueError):  # JupyterHub tells its users' servers their limit
        if 0 < (limit := float(os.environ["CPU_LIMIT"])) < math.inf:
            cores.append(limit)
    return max(1, math.ceil(min(cores)))


def local_workers(wanted: int | None) -> int:
    """How many children to start: as wanted, or one a core, but no more than a hub's owner allows."""
    workers = wanted or usable_cores()
    cap = os.environ.get(CAP_VARIABLE, "").strip()
    if not cap:
        return workers
    if not cap.isdecimal() or int(cap) < 1:
        raise ValueError(
            f"The environment variable {CAP_VARIABLE} must be a whole number from 1, not {cap!r}."
        )
    return min(workers, int(cap))


def container_quotas(root: Path, membership: Path) -> Iterator[float]:
    """The CPU quotas, in cores, of this process's Linux control group and of those above it."""
    groups = {Path()}
    with contextlib.suppress(OSError):
        for line in membership.read_text().splitlines():
            group = Path(line.split(":", 2)[-1].lstrip("/"))
            groups.update([group, *group.parents])
    for group in groups:
        version_1 = [root / "cpu" / group / name for name in ("cpu.cfs_quota_us", "cpu.cfs_period_us")]
        for files in ([root / group / "cpu.max"], version_1):
            with contextlib.suppress(OSError, ValueError):  # there is no such file, or it says "max"
                quota, period = map(int, " ".join(file.read_text() for file in files).split())
                if quota > 0:
                    yield quota / period
