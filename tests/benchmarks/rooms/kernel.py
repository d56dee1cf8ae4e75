"""The host of the room: a real Jupyter kernel, which shows the projector's widget."""

import ast
import asyncio
import contextlib
import os
import tempfile
from pathlib import Path

import psutil
from jupyter_client import AsyncKernelManager

ROOT = Path(__file__).parents[3]


class Host:
    url: str
    server: psutil.Process

    def __init__(self, manager, client):
        self.manager, self.client = manager, client
        self.kernel = psutil.Process(manager.provisioner.pid)

    async def run(self, code, result="None"):
        """Runs a cell, and gives the value of an expression after it."""
        reply = await self.client.execute(
            code, user_expressions={"it": f"repr({result})"}, reply=True, timeout=120
        )
        if reply["content"]["status"] != "ok":
            raise RuntimeError("\n".join(reply["content"]["traceback"]))
        return ast.literal_eval(
            ast.literal_eval(reply["content"]["user_expressions"]["it"]["data"]["text/plain"])
        )

    @contextlib.asynccontextmanager
    async def computing(self):
        """A cell of pure Python, which keeps a core and the kernel's lock busy."""
        idle = self.kernel.cpu_times().user
        cell = self.client.execute(
            "while True: sum(range(1_000))", reply=True, stop_on_error=False, timeout=300
        )
        async with asyncio.timeout(30):
            while self.kernel.cpu_times().user < idle + 0.3:
                await asyncio.sleep(0.05)
        try:
            yield
        finally:
            await self.manager.interrupt_kernel()
            assert (await cell)["content"]["ename"] == "KeyboardInterrupt"


@contextlib.asynccontextmanager
async def host():
    with tempfile.TemporaryDirectory() as folder:
        manager = AsyncKernelManager(transport="ipc", ip=f"{folder}/kernel")
        await manager.start_kernel(cwd=folder, env={**os.environ, "PYTHONPATH": str(ROOT)})
        client = manager.client()
        client.start_channels()
        try:
            await client.wait_for_ready(60)
            found = Host(manager, client)
            cell = "import modernart_widget as ma\nroom = ma.Room()\nroom"
            found.url, pid = await found.run(cell, "(room.url, room._child.pid)")
            found.server = psutil.Process(pid)
            yield found
            await found.run("room.close()")
        finally:
            client.stop_channels()
            await manager.shutdown_kernel()
