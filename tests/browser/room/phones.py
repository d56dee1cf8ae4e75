"""Phones in a real room, each on a line of its own that a test can cut."""

import asyncio
import contextlib
import threading
from urllib.parse import urlsplit

import websocket

import modernart_widget as ma
from tests.browser.harness import hurry, new_page
from tests.browser.player import Player, meaning_it
from tests.room.devices import Device, play

PHONE = {
    "viewport": {"width": 360, "height": 640},
    "has_touch": True,
    "is_mobile": True,
    "reduced_motion": "reduce",
}
# A policy's violation is no error of the page, so it is made one.
RAISE_VIOLATIONS = """addEventListener('securitypolicyviolation', it => {
    throw new Error(`${it.violatedDirective} blocked ${it.blockedURI}`) })"""


def is_asked(auction):
    """A condition on a snapshot: its device is asked to bid in such an auction."""

    def holds(snapshot):
        board = snapshot["table"]["snapshot"]["board"]
        return board["lot"] and board["lot"]["auction"] == auction and board["seat"] in board["toAct"]

    return holds


def is_settling(snapshot):
    return snapshot["table"]["snapshot"]["settlement"]


def is_over(snapshot):
    return snapshot["table"]["snapshot"]["board"]["final"]


class Line:
    """Passes bytes between a port of its own and the room's, both on loopback."""

    def __init__(self, loop, port):
        self._loop, self._writers = loop, set()
        self._is_up, self._flowing = True, asyncio.Event()
        self._flowing.set()
        self._server = self._run(asyncio.start_server(lambda *ends: self._serve(port, *ends), "127.0.0.1"))
        self.port = self._server.sockets[0].getsockname()[1]

    def cut(self):
        """Both ends notice."""
        self._is_up = False
        self._run(self._hang_up())

    def stall(self):
        """Neither end notices, and what is sent arrives when the line is mended."""
        self._flowing.clear()

    def mend(self):
        self._is_up = True
        self._loop.call_soon_threadsafe(self._flowing.set)

    def close(self):
        self._loop.call_soon_threadsafe(self._server.close)
        self.mend()
        self.cut()

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _hang_up(self):
        for writer in self._writers:
            writer.transport.abort()

    async def _serve(self, port, reader, writer):
        with contextlib.closing(writer), contextlib.suppress(OSError):
            if self._is_up:
                far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
                self._writers |= {writer, far_writer}
                await asyncio.gather(self._pass(reader, far_writer), self._pass(far_reader, writer))

    async def _pass(self, reader, writer):
        with contextlib.closing(writer), contextlib.suppress(OSError):
            while data := await reader.read(65_536):
                await self._flowing.wait()
                writer.write(data)


class Phone(Player):
    def __init__(self, page, line):
        super().__init__(page)
        self.line = line

    def press(self, target):
        meaning_it(self.page, target.tap)

    def ask_to_join(self, name):
        self("input[name=name]").fill(name)
        self.click("join")

    def join(self, name):
        self.ask_to_join(name)
        self(".frame:not([data-screen=entrance])").wait_for()
        return self

    def shows(self, screen):
        self(f".frame[data-screen={screen}]").wait_for()

    def banner(self, name):
        return self(f"[data-banner={name}]")

    def dialog(self, name):
        return self(f"[data-dialog={name}]")

    def seat_of(self, name):
        return self(".seat").filter(has=self.page.locator(".name", has_text=name))

    def wait_until_online(self):
        self(".frame:not(:has(.outage))").wait_for()

    def another_tab(self):
        page = self.page.context.new_page()
        page.goto(self.page.url)
        return Phone(page, self.line)

    @property
    def key(self):
        return self.page.evaluate("localStorage[`modernart-key:${location.pathname}`]")


class Party:
    """A room, and all that a test brings to it. No page may have had an error, or asked for anything."""

    def __init__(self, browser, folder):
        self.browser, self.folder = browser, folder
        self.room = ma.Room(folder)
        self._stack, self._pages = contextlib.ExitStack(), []
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever)
        self._thread.start()

    def phone(self, name=None, **context):
        link = urlsplit(self.room.url)
        line = self._stack.enter_context(contextlib.closing(Line(self._loop, link.port)))
        page = new_page(self.browser, **PHONE | context)
        self._stack.callback(page.context.close)
        self._pages.append(page)
        page.add_init_script(RAISE_VIOLATIONS)
        page.asked = set()
        page.on("request", lambda request: request.url.startswith("http") and page.asked.add(request.url))
        page.goto(f"http://127.0.0.1:{line.port}{link.path}")
        hurry(page)
        phone = Phone(page, line)
        phone.shows("entrance")
        return phone if name is None else phone.join(name)

    def device(self, name=None, key=None):
        device = self._stack.enter_context(contextlib.closing(Device(self.room.url, name, key)))
        self._loop.call_soon_threadsafe(self._keep_alive, device)
        return device

    def _keep_alive(self, device):
        """It reads only when it is told to, so it would miss the room's pings."""
        with contextlib.suppress(OSError, websocket.WebSocketException):
            device.socket.pong()
            self._loop.call_later(2, self._keep_alive, device)

    def twin(self, phone):
        """A script that plays the phone's seat, as another tab could."""
        return self.device(key=phone.key)

    def host(self, type, **fields):
        """What a button of the host's widget does."""
        with contextlib.closing(self.room._view()) as view:
            view._handle_custom_msg({"type": type, **fields}, [])

    def play(self, devices, until, rng=None):
        """`until` is asked about the first device's snapshot."""
        play(devices, lambda: until(devices[0].refresh()), rng)

    def close(self):
        self._stack.close()
        self.room.close()
        asyncio.run_coroutine_threadsafe(_drain(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
        for page in self._pages:
            assert (page.errors, len(page.asked)) == ([], 1)


async def _drain():
    await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})
