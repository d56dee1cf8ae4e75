"""Two ill-behaved clients of the benchmark's own room, in a process that ends by itself."""

import asyncio
import contextlib
import json
import secrets
import socket
import sys
import threading
import time

from websocket import WebSocketException

from tests.room.devices import Device

HEAD_START = 3  # seconds, in which the buffers fill
LIFETIME = 60
# Loopback's own buffers would swallow megabytes. With a real network's packets they are soon full.
NARROW = [(socket.SOL_SOCKET, socket.SO_RCVBUF, 4_096), (socket.IPPROTO_TCP, socket.TCP_MAXSEG, 1_400)]
WATCHES = [json.dumps({"type": "watch", "id": "", "table": table}) for table in (1, 2)]


def in_background(work, *arguments):
    threading.Thread(target=work, args=arguments, daemon=True).start()


def read_on(device):
    with contextlib.suppress(OSError, WebSocketException):
        while device.socket.recv():
            pass


def pester(device, gap, reads):
    """Asks for one table after another, and comes back if the room drops it."""
    while True:
        if reads:
            in_background(read_on, device)
        with contextlib.suppress(OSError, WebSocketException):
            while True:
                for message in WATCHES:
                    device.socket.send(message)
                    time.sleep(gap)
        time.sleep(0.5)
        device.connect()


@contextlib.asynccontextmanager
async def pests(url):
    """One floods as fast as its socket takes it. The other keeps to the room's rate, and reads nothing."""
    command = sys.executable, "-m", __name__, url
    process = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)
    try:
        assert await process.stdout.readline()
        yield
        assert process.returncode is None
    finally:
        with contextlib.suppress(ProcessLookupError):
            process.kill()
        await process.wait()


if __name__ == "__main__":
    in_background(pester, Device(sys.argv[1], secrets.token_hex(4)), 0, True)
    in_background(pester, Device(sys.argv[1], secrets.token_hex(4), sockopt=NARROW), 1 / 25, False)
    time.sleep(HEAD_START)
    print("ready", flush=True)
    time.sleep(LIFETIME)
