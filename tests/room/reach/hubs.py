"""A real JupyterHub on loopback, and a kernel of one of its users."""

import ast
import json
import secrets
import socket
import sys
import uuid
from contextlib import contextmanager

import httpx
import psutil
from websockets.sync.client import connect

from modernart_widget.room.hub_folder import socket_in
from tests.room.devices import PATIENCE, wait_until
from tests.room.reach.programs import free_ports, from_the_manual, serving

CODE = "222-333-444"
CONFIG = """
c.JupyterHub.bind_url = "http://127.0.0.1:{public}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{private}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{proxy}"
c.JupyterHub.authenticator_class = "dummy"
c.JupyterHub.spawner_class = "simple"
c.Authenticator.allow_all = True
c.JupyterHub.services = [{{"name": "tests", "api_token": "{token}"}}]
c.JupyterHub.load_roles = [
    {{"name": "tests", "services": ["tests"], "scopes": ["admin:users", "admin:servers", "access:servers"]}}
]
c.SimpleLocalProcessSpawner.home_dir_template = "{folder}/{{username}}"
c.Spawner.ip = "127.0.0.1"
c.Spawner.http_timeout = 120
c.Spawner.env_keep = ["PATH", "PYTHONPATH", "OPENBLAS_NUM_THREADS"]
c.Spawner.args = [
    "--allow-root",
    "--ServerApp.allow_unauthenticated_access=False",
    "--LabApp.extension_manager=readonly",
    "--LanguageServerManager.autodetect=False",
]
c.JupyterHub.tornado_settings = {{"slow_spawn_timeout": 0}}
"""


class Hub:
    def __init__(self, origin, token, folder, pid):
        self.origin, self.folder, self.process = origin, folder, psutil.Process(pid)
        self.authorized = {"Authorization": f"token {token}"}
        self.api = httpx.Client(base_url=origin, headers=self.authorized, trust_env=False, timeout=90)

    def add(self, user, switched_on):
        """Switches the extension on by the manual's file, but for this user alone."""
        settings = self.folder / user / ".jupyter/jupyter_server_config.d"
        settings.mkdir(parents=True)
        if switched_on:
            (settings / "modernart.json").write_text(from_the_manual("json"))
        self.api.post(f"/hub/api/users/{user}").raise_for_status()
        self.api.post(f"/hub/api/users/{user}/server").raise_for_status()

    def ready(self, user):
        return self.api.get(f"/hub/api/users/{user}").json()["servers"].get("", {}).get("ready")

    @contextmanager
    def kernel(self, user):
        """Gives a function that runs code in a new kernel, and returns the value of its last line."""
        wait_until(lambda: self.ready(user))
        headers = {"Origin": self.origin}  # as a browser sends it
        started = self.api.post(f"/user/{user}/api/kernels", headers=headers).raise_for_status()
        path = f"/user/{user}/api/kernels/{started.json()['id']}"
        url = f"{self.origin.replace('http', 'ws')}{path}/channels"
        with connect(url, additional_headers=self.authorized, proxy=None, open_timeout=90) as channels:
            yield lambda code: _execute(channels, code)
        self.api.delete(path).raise_for_status()


def _execute(channels, code):
    header = {"msg_id": uuid.uuid4().hex, "msg_type": "execute_request", "session": "tests", "version": "5.3"}
    request = {"header": header, "parent_header": {}, "metadata": {}, "channel": "shell"}
    channels.send(json.dumps(request | {"content": {"code": code, "silent": False}}))
    value = None
    while True:
        message = json.loads(channels.recv(90))
        if message["parent_header"].get("msg_id") == header["msg_id"]:
            content = message["content"]
            assert message["msg_type"] != "error", "\n".join(content["traceback"])
            if message["msg_type"] == "execute_result":
                value = ast.literal_eval(content["data"]["text/plain"])
            if content.get("execution_state") == "idle":
                return value


@contextmanager
def running_hub(folder):
    public, private, proxy = free_ports(3)
    token = secrets.token_hex(16)
    config = CONFIG.format(public=public, private=private, proxy=proxy, token=token, folder=folder)
    (folder / "jupyterhub_config.py").write_text(config)
    with serving([sys.executable, "-m", "jupyterhub"], public, folder) as process:
        hub = Hub(f"http://127.0.0.1:{public}", token, folder, process.pid)
        with hub.api:
            wait_until(lambda: hub.api.get("/hub/api/users").is_success)
            yield hub


def mock_room(folder):
    """A listener where the extension looks for the room of `CODE`."""
    listener = socket.create_server(str(socket_in(folder, CODE)), family=socket.AF_UNIX)
    listener.settimeout(PATIENCE)
    return listener


def read_head(line):
    line.settimeout(PATIENCE)
    head = b""
    while not head.endswith(b"\r\n\r\n"):
        head += (byte := line.recv(1))
        assert byte, head
    return head
