"""Times a wave: every client bids at once. The same code times both servers."""

import asyncio
import statistics
import time
from typing import NamedTuple

from tornado.websocket import websocket_connect

GROUP = 4
LONGEST_WAVE = 120


class Wave(NamedTuple):
    waits: list  # for each bid, the seconds until the last of its group had heard of it
    cpu: float  # the server's seconds


def connect(address, **options):
    """It offers compression, as a browser does."""
    return websocket_connect(address, compression_options={}, **options)


def cpu_time(process):
    return sum(sum(each.cpu_times()[:2]) for each in [process, *process.children(recursive=True)])


async def wave(bidders, server):
    """A bidder has a `group` and `bid(amount)`, which returns when it heard of each seat's bid."""
    cpu, start = cpu_time(server), time.perf_counter()
    async with asyncio.timeout(LONGEST_WAVE):
        heard = await asyncio.gather(*[each.bid(1_000 * (1 + n % 3)) for n, each in enumerate(bidders)])
    await asyncio.sleep(0.3)  # what a server puts off until after its answers counts too
    last = {}
    for bidder, times in zip(bidders, heard, strict=True):
        for seat, moment in times.items():
            last[bidder.group, seat] = max(moment, last.get((bidder.group, seat), 0))
    assert len(last) == len(bidders)
    return Wave([moment - start for moment in last.values()], cpu_time(server) - cpu)


def cpu_for_a_bid(waves):
    return sum(wave.cpu for wave in waves) / sum(len(wave.waits) for wave in waves)


def wait_95(waves):
    return statistics.quantiles([wait for wave in waves for wait in wave.waits], n=20)[-1]
