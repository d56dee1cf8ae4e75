"""A person at the table in a browser."""

import json
import time
from pathlib import Path

IMPORT = f"import sys; sys.path.append({str(Path(__file__).parent)!r}); from positions import *\n"
WAITS_FOR_US = ":is([data-phase=settlement], [data-phase=over], [data-phase=fault], :not([data-asked='']))"


def open_table(lab, code, *more_cells, **options):
    """Run `table = <code>` in a new notebook, and return the notebook and a player at that table."""
    notebook = lab([f"{IMPORT}table = {code}\ntable", *more_cells], **options)
    notebook.run(0)
    return notebook, Player(notebook.page).arrive()


def replace_table(notebook, code, before=""):
    """Put another table in the first cell, which is much quicker than opening another notebook."""
    old = notebook.page.query_selector(".modernart")
    notebook.set_cell(0, f"{IMPORT}{before}\ntable = {code}\ntable")
    notebook.run(0)
    notebook.page.wait_for_function("old => !old?.isConnected", arg=old)
    return Player(notebook.page).arrive()


def value(notebook, expression):
    """The value of an expression in the kernel, through JSON."""
    return json.loads(notebook.py(f"import json; print(json.dumps({expression}))"))


def wait_until(notebook, condition, patience=60):
    """Wait until an expression is true in the kernel."""
    deadline = time.monotonic() + patience
    while not value(notebook, f"bool({condition})"):
        assert time.monotonic() < deadline, condition


def frames(notebook):
    return [f.decode(errors="replace") if isinstance(f, bytes) else f for f in notebook.received]


def meaning_it(page, press):
    """Press as somebody does who means it: again, if the table took it for a late one."""
    while True:
        page.evaluate(
            "window.missed = false; addEventListener('missed', window.onMissed ??= () => missed = true)"
        )
        press()
        if not page.evaluate("missed"):
            return


def click_deliberately(target):
    def click():
        target.page.mouse.move(0, 0)
        target.click()

    meaning_it(target.page, click)


def press_deliberately(page, *keys):
    for key in keys:
        meaning_it(page, lambda key=key: [page.keyboard.press(name) for name in ("Shift", key)])


class Player:
    def __init__(self, page, index=0):
        self.page = page
        self.host = page.locator(".modernart").nth(index)
        self.frame = self.host.locator(".frame")

    def arrive(self):
        self.frame.wait_for()
        self.host.evaluate("host => host.scrollIntoView({block: 'center'})")
        return self

    def __call__(self, selector):
        return self.host.locator(selector)

    def button(self, name):
        return self(f"[data-name={name}]:not([inert] *)").first

    def click(self, name):
        self.press(self.button(name))

    def press(self, target):
        click_deliberately(target)

    def keys(self, *keys):
        press_deliberately(self.page, *keys)

    @property
    def phase(self):
        return self.frame.get_attribute("data-phase")

    def wait_for_phase(self, phase):
        self(f".frame[data-phase={phase}]").wait_for()

    def wait_for_turn(self):
        """Wait until the table wants something of a person, and return its phase."""
        self(f".frame{WAITS_FOR_US}, .curtain").first.wait_for()
        return self.phase

    def record_motion(self):
        """From now on the page's `moved` lists what scripts animate, and this table's CSS animations."""
        self.host.evaluate(
            """host => { window.moved = []; const animate = Element.prototype.animate;
                Element.prototype.animate = function (...how) {
                    moved.push(`${this.className} ${this.textContent}`); return animate.apply(this, how) };
                host.shadowRoot.addEventListener('animationstart', it => moved.push(it.animationName)) }"""
        )

    def moment(self):
        return self.frame.evaluate("frame => [frame.dataset.phase, frame.dataset.asked]")

    def answering(self, action):
        """Do something that answers the question on screen, and wait until that question has gone."""
        phase, asked = self.moment()
        action()
        self(f".frame:not([data-phase='{phase}'][data-asked='{asked}'])").wait_for()

    def answer(self, name):
        self.answering(lambda: self.click(name))

    def pick(self, card=None):
        which = f":has([data-card={card}])" if card else ""
        self.press(self(f".hand button[data-playable=true]{which}").first)

    def play_card(self, card=None):
        self.pick(card)
        self.answer("play-card")

    def type_amount(self, text):
        self("input[name=amount]").fill(text)

    def take_turn(self):
        """Make a modest move by clicking, whatever is asked."""
        phase = self.wait_for_turn()
        if self(".curtain").count():
            self.answer("lift")
        elif phase == "settlement":
            self.answer("dismiss")
        elif self(".hand button[data-playable=true]").count():
            self.play_card()
        elif self.button("price").count():
            self.type_amount("3")
            self.answer("price")
        elif phase == "sealed":
            self.click("more-5")
            self.answer("bid")
        else:
            self.answer("pass")
        return phase
