"""A room's process, from its start to its end. It ends when the kernel's pipe does, or the kernel."""

import asyncio
import contextlib
import inspect
import logging
import os
import pickle
import sys
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import IO, Any, NoReturn

import msgspec
import psutil

from modernart_widget.room import limits
from modernart_widget.room.server.commands import Commands
from modernart_widget.sandbox.worker import receive
from modernart_widget.wire.room_snapshots import Frame

_LOOK_FOR_KERNEL = 0.5  # seconds
_LONGEST_ERROR = 4_000


def main(folder: str, kernel: int) -> NoReturn:
    orders, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    _allow_sockets()
    asyncio.run(_Process(Path(folder), answers).serve(orders, psutil.Process(kernel)))


def _allow_sockets() -> None:
    """macOS allows a process 256 open files unless it asks for more, and Linux 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 4 * limits.MOST_SOCKETS if hard < 0 else min(4 * limits.MOST_SOCKETS, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


class _Process(logging.Handler):
    """The kernel sends (number, command, arguments), and gets (number, error, result) or (None, view, frame).

    A thread writes to it, so that a kernel that is too busy to read holds up no table.
    """

    def __init__(self, folder: Path, answers: IO[bytes]) -> None:
        super().__init__(logging.ERROR)
        self._folder, self._answers = folder, answers
        self._writer = ThreadPoolExecutor(1)
        self._commands: Commands | None = None

    async def serve(self, orders: IO[bytes], kernel: psutil.Process) -> NoReturn:
        self._loop = asyncio.get_running_loop()
        logging.basicConfig(level=logging.ERROR, handlers=[self, logging.StreamHandler()])
        reader = threading.Thread(target=self._read, args=(orders,), daemon=True)
        reader.start()
        # A fork of the kernel may hold the pipe open after the kernel has died.
        with contextlib.suppress(psutil.NoSuchProcess):
            while reader.is_alive() and kernel.is_running() and kernel.status() != psutil.STATUS_ZOMBIE:
                await asyncio.to_thread(reader.join, _LOOK_FOR_KERNEL)
        try:
            if self._commands:
                self._commands.room.close()
        finally:
            os._exit(0)

    def emit(self, record: logging.LogRecord) -> None:
        """An exception in a timer or a handler would appear nowhere, so the host's widget shows it."""
        if self._commands and record.exc_info:
            text = "".join(traceback.format_exception(record.exc_info[1]))[-_LONGEST_ERROR:]
            self._loop.call_soon_threadsafe(self._commands.room.show_error, text)

    def _read(self, orders: IO[bytes]) -> None:
        while (order := receive(orders)) is not None:
            asyncio.run_coroutine_threadsafe(self._follow(*order), self._loop)

    async def _follow(self, number: int | None, command: str, arguments: tuple[Any, ...]) -> None:
        error = result = None
        try:
            self._commands = self._commands or Commands(self._folder, self._show)
            if inspect.isawaitable(result := getattr(self._commands, command)(*arguments)):
                result = await result
        except Exception as raised:
            error, result = raised, None
            if number is None:
                logging.exception(command)
        if number is not None:
            await self._send(pickle.dumps((number, error, result)))

    async def _show(self, view: int, frame: Frame) -> None:
        await self._send(pickle.dumps((None, view, msgspec.to_builtins(frame))))

    async def _send(self, message: bytes) -> None:
        with contextlib.suppress(OSError):
            await self._loop.run_in_executor(self._writer, self._write, message)

    def _write(self, message: bytes) -> None:
        self._answers.write(message)
        self._answers.flush()
