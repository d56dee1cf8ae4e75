"""Starting other programs on loopback, and waiting for them."""

import re
import shutil
import socket
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.room.devices import wait_until

ROOT = Path(__file__).parents[3]


def from_the_manual(language):
    """The settings that the manual tells an administrator to write."""
    manual = (ROOT / "docs/reaching-a-room.md").read_text("utf-8")
    return re.search(rf"^```{language}\n(.*?)^```", manual, re.DOTALL | re.MULTILINE)[1]


def free_ports(count):
    with ExitStack() as stack:
        return [
            stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)
        ]


def listening(port):
    with socket.socket() as line:
        return line.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def serving(command, port, folder, **options):
    """Runs a server until the block ends. Its output is in `folder / "log"`."""
    assert shutil.which(command[0]), f"{command[0]} is missing; tests/run installs it"
    log = folder / "log"
    with log.open("w") as output:
        process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=output, **options)
    try:
        wait_until(lambda: process.poll() is not None or listening(port))
        assert process.poll() is None, log.read_text()
        yield process
    finally:
        process.terminate()
        process.wait()
