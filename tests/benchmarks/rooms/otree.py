"""The yardstick: an oTree live page, installed in an environment of its own and served on loopback."""

import asyncio
import contextlib
import html
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
from tornado.httpclient import AsyncHTTPClient

from tests.benchmarks.rooms.waves import GROUP, connect

VERSION = "6.0.15"
ENVIRONMENT = Path(__file__).parents[3] / ".venv-otree"


def install():
    if not ENVIRONMENT.exists():
        subprocess.run([sys.executable, "-m", "venv", ENVIRONMENT], check=True)
    pip = [ENVIRONMENT / "bin/pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, f"otree=={VERSION}"], check=True)


@contextlib.contextmanager
def server():
    """Its production server, on SQLite. Gives the process and its address."""
    install()
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    # None of the caller's settings, such as a DATABASE_URL, may reach it.
    env = {"PATH": f"{ENVIRONMENT / 'bin'}{os.pathsep}{os.defpath}", "OTREE_PRODUCTION": "1"}
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(Path(__file__).with_name("otree_project"), folder, dirs_exist_ok=True)
        Path(folder, "_static").mkdir()
        process = psutil.Popen(
            ["otree", "prodserver", address], cwd=folder, env=env, stdout=subprocess.DEVNULL
        )
        try:
            yield process, address
        finally:
            for each in [*process.children(recursive=True), process]:
                each.kill()
            process.wait()


class Bidder:
    def __init__(self, socket):
        self.socket, self.group = socket, None

    async def bid(self, amount):
        self.socket.write_message(str(amount))
        heard = {}
        while len(heard) < GROUP:
            news = json.loads(await self.socket.read_message())["live_method_payload"]
            self.group, heard[news["seat"]] = news["group"], time.perf_counter()
        return heard


async def bidders(process, address, count):
    """Makes a session, and takes each participant to the live page."""
    async with asyncio.timeout(60):
        while not any(each.status == psutil.CONN_LISTEN for each in process.net_connections()):
            await asyncio.sleep(0.1)

    async def fetch(path, body=None):
        options = {} if body is None else {"method": "POST", "body": json.dumps(body)}
        return (await AsyncHTTPClient().fetch(f"http://{address}{path}", **options)).body.decode()

    session = await fetch("/api/sessions", {"session_config_name": "sealed", "num_participants": count})
    details = await fetch(f"/api/get_session/{json.loads(session)['code']}", {})
    found = []
    for participant in json.loads(details)["participants"]:
        page = await fetch(f"/InitializeParticipant/{participant['code']}")
        path = html.unescape(re.search(r'id="otree-live" data-socket-url="([^"]+)"', page)[1])
        found.append(Bidder(await connect(f"ws://{address}{path}")))
    return found
