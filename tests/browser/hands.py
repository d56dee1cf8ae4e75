"""Presses by mouse, finger and key. Each carries its own time, so a slow machine cannot pull two apart."""

import time

KEY_CODES = {"Enter": 13, " ": 32}
AWAIT_TAP = """void (window.tapped = new Promise(
    done => addEventListener('click', done, {capture: true, once: true})))"""


class Hand:
    """`aim` chooses a button. `press` then presses that spot or key, whatever has come to be there."""

    def __init__(self, page):
        self.page, self.devtools = page, page.context.new_cdp_session(page)

    def aim(self, button):
        self.page.mouse.move(0, 0)
        button.hover()
        box = button.bounding_box()
        self.spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        return self

    def press(self, at=None):
        """`at` is a `time.time()`. Returns the time that it used."""
        at = at or time.time()
        self.down(at)
        self.up(at)
        return at


class Mouse(Hand):
    def down(self, at, type="mousePressed"):
        event = {**self.spot, "type": type, "button": "left", "clickCount": 1, "timestamp": at}
        self.devtools.send("Input.dispatchMouseEvent", event)

    def up(self, at):
        self.down(at, "mouseReleased")


class Finger(Hand):
    """It never lands twice on the same pixel."""

    slip = 4

    def down(self, at):
        self.slip = -self.slip
        point = {"x": self.spot["x"] + self.slip, "y": self.spot["y"] + self.slip}
        event = {"type": "touchStart", "touchPoints": [point], "timestamp": at}
        self.page.evaluate(AWAIT_TAP)
        self.devtools.send("Input.dispatchTouchEvent", event)

    def up(self, at):
        self.devtools.send(
            "Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": [], "timestamp": at}
        )
        self.page.evaluate("tapped.then(() => null)")


class Enter(Hand):
    key = "Enter"

    def aim(self, button):
        button.focus()
        self.page.keyboard.press("Shift")
        return self

    def down(self, at, type="keyDown", held=False):
        text = {"text": "\r" if self.key == "Enter" else self.key} if type == "keyDown" else {}
        code = KEY_CODES.get(self.key) or ord(self.key.upper())
        event = {"type": type, "key": self.key, "windowsVirtualKeyCode": code, "autoRepeat": held, **text}
        self.devtools.send("Input.dispatchKeyEvent", {**event, "timestamp": at})

    def up(self, at):
        self.down(at, "keyUp")


class Space(Enter):
    key = " "


class Shortcut(Enter):
    def aim(self, button):
        self.key = button.get_attribute("data-key") or "Enter"
        return super().aim(button)
