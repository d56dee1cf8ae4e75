"""Refuses a size that would get the kernel killed."""

import os
from contextlib import suppress
from pathlib import Path

import psutil

# A hub limits each user's memory, and the machine's own figure does not show that.
_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")
_HUB_LIMIT = "MEM_LIMIT"
_ALWAYS_FITS = 20_000_000
_GIGABYTE = 10**9


def require(auctions: int, bytes_each: int) -> None:
    needed = auctions * bytes_each
    if needed > _ALWAYS_FITS and needed > (free := _free()):
        size = f"{auctions:,} auctions need {needed // _GIGABYTE:,}.{needed % _GIGABYTE * 10 // _GIGABYTE} GB"
        raise MemoryError(
            f"{size} of memory, and {free / _GIGABYTE:,.1f} GB is free. "
            f"There is room for about {free // bytes_each:,}."
        )


def _free() -> int:
    limits = []
    with suppress(KeyError, ValueError):
        limits.append(int(os.environ[_HUB_LIMIT]))
    with suppress(OSError, ValueError):
        limits.append(int(_CONTAINER_LIMIT.read_text()))
    used = psutil.Process().memory_info().rss
    return max(min([psutil.virtual_memory().available, *(limit - used for limit in limits if limit > 0)]), 0)
