"""The host's widget of a real room, in a plain page, with scripted devices."""

import contextlib
import io
import json
import queue
import threading

import websocket
import zxingcpp
from PIL import Image

import modernart_widget as ma
from tests.browser.plain import Line, PlainPage
from tests.browser.player import Player
from tests.room.devices import Device

ONE_ROUND = ma.Rules(rounds=1)
# A match that plays itself: bots stand in at once.
UNATTENDED = {"rules": ONE_ROUND, "pace": 0, "move_time": 0.001, "bots": "easy"}
FIRST_NAMES = ["Ada", "Ben", "Cleo", "Dmitri", "Élodie", "Farid", "Greta", "Hiroshi", "Ines", "Kwame"]


def names(count):
    """All different, and one as long as may be."""
    plain = [f"{FIRST_NAMES[n % 10]} {n // 10 or ''}".strip() for n in range(count - 1)]
    return [*plain, "Maximiliane v. Hohenberg"]


class RoomLine(Line):
    """The widget hears from its room on another thread. `door` is laid over the room's own.

    An intent to open the room to the network is kept in `asked`, like every other, but never passed on.
    It gets the `refusal`, if there is one.
    """

    def __init__(self, widget):
        self.widget, self.parts, self.sent = widget, ["_snapshot", "_past_log", "_pictures"], {}
        self.replies, self.asked, self.door = queue.SimpleQueue(), [], {}
        self.refusal, self._shown = None, (None, None, None)
        widget.send = self.replies.put

    def state(self):
        state = super().state()
        if (snapshot := state["snapshot"]) and self.door:
            if self._shown[:2] != (snapshot, self.door):
                self._shown = snapshot, self.door, snapshot | {"door": snapshot["door"] | self.door}
            state["snapshot"] = self._shown[2]
        return state

    def exchange(self, messages):
        for message in messages:
            self.asked.append(message)
            if message["type"] == "lan":
                self.replies.put({"reply": message["id"], "refused": self.refusal})
            else:
                self.widget._handle_custom_msg(message, [])
        replies = [{"reply": self.replies.get()} for _ in range(self.replies.qsize())]
        return ([{"state": news}] if (news := self.news()) else []) + replies

    def quiet_for(self):
        return 0


class Hall(Player):
    """The host at the projector. It closes the room, its devices and the page."""

    def __init__(self, browser, folder, **options):
        self._stack = contextlib.ExitStack()
        self.room = self._stack.enter_context(ma.Room(folder, **options))
        self.notebook = self._stack.enter_context(contextlib.closing(PlainPage(browser, [])))
        super().__init__(self.notebook.page)
        self._devices, self._closing = [], threading.Event()
        threading.Thread(target=self._keep_alive, daemon=True).start()
        self.show(self.room)

    def _keep_alive(self):
        """A scripted device reads only when it is told to, so it would miss the room's pings."""
        while not self._closing.wait(2):
            for device in list(self._devices):
                with contextlib.suppress(OSError, websocket.WebSocketException):
                    device.socket.pong()

    def show(self, shown):
        """As if the room or the match were a cell's last line."""
        old = self.page.query_selector(".modernart")
        self.line = RoomLine(shown._view())
        name = f"widget-{id(self.line)}.js"
        self.notebook.lines[name] = self.line
        self.page.evaluate("it => display(...it)", [0, name, json.dumps(self.line.news())])
        self.page.wait_for_function("old => !old?.isConnected", arg=old)
        self.arrive()

    def device(self, name=None):
        self._devices.append(device := Device(self.room.url, name))
        return self._stack.enter_context(contextlib.closing(device))

    def fill(self, people):
        """People join, by name. Returns their devices once the screen has them."""
        devices = [self.device(name) for name in people]
        self(f"[data-count='{len(self.room.players)}']").wait_for()
        return devices

    def asked(self, type):
        return [intent for intent in self.line.asked if intent["type"] == type]

    def wait_for_screen(self, screen):
        self(f".frame[data-screen={screen}]").wait_for()

    def go(self, screen):
        self.click(f"show-{screen}")
        self.wait_for_screen(screen)

    def member(self, name):
        return self(".member").filter(has=self.page.get_by_text(name, exact=True))

    def choose(self, **fields):
        for name, value in fields.items():
            if isinstance(value, bool):
                self.press(self(f".dialog [name={name}]"))
            else:
                self(f".dialog [name={name}]").select_option(str(value))

    def scanned(self):
        """What a camera reads from a picture of the whole widget. It does not try the negative."""
        picture = Image.open(io.BytesIO(self.host.screenshot()))
        return [code.text for code in zxingcpp.read_barcodes(picture, try_invert=False)]

    def close(self):
        self._closing.set()
        self._stack.close()
        assert self.page.errors == []
