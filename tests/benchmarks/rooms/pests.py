"""Two ill-behaved clients of the benchmark's own room, in a process that ends by itself."""

import asyncio
import contextlib
import itertools
import secrets
import sys

from tornado.websocket import WebSocketClosedError

from tests.benchmarks.rooms.phones import Phone

HEAD_START = 5  # seconds, in which the buffers fill
LIFETIME = 60
MOST_MESSAGES = 1_000_000


async def flood(phone):
    """Sends as fast as the socket takes it."""

    async def read():
        while await phone.socket.read_message():
            pass

    reading = asyncio.create_task(read())
    for number in range(MOST_MESSAGES):
        await phone.send(type="watch", table=1 + number % 2)[1]
        await asyncio.sleep(0)
    await reading


async def stop_reading(phone):
    """Asks for one table after another, within the room's rate, and reads none of them."""
    for number in itertools.count():
        await phone.send(type="watch", table=1 + number % 2)[1]
        await asyncio.sleep(1 / 25)


async def pester(url, manner, ready):
    while True:  # it comes back if the room drops it
        phone = await Phone.join(url, secrets.token_hex(4))
        ready.set()
        with contextlib.suppress(WebSocketClosedError):
            await manner(phone)
        await asyncio.sleep(0.5)


async def main(url):
    async with asyncio.timeout(LIFETIME), asyncio.TaskGroup() as tasks:
        for manner in (flood, stop_reading):
            tasks.create_task(pester(url, manner, ready := asyncio.Event()))
            await ready.wait()
        await asyncio.sleep(HEAD_START)
        print("ready", flush=True)


@contextlib.asynccontextmanager
async def pests(url):
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", __name__, url, stdout=asyncio.subprocess.PIPE
    )
    try:
        assert await process.stdout.readline()
        yield
        assert process.returncode is None
    finally:
        with contextlib.suppress(ProcessLookupError):
            process.kill()
        await process.wait()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
