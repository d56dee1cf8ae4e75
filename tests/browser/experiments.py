"""Plays an Experiment in the browser, as a student would."""

from playwright.sync_api import expect

from tests.browser.player import click_deliberately, press_deliberately

FORMATS = ["first-price", "second-price", "all-pay", "once-around", "posted-price", "english", "dutch"]
PATIENCE = 60_000


class Student:
    def __init__(self, notebook, index=0):
        self.notebook, self.page = notebook, notebook.page
        self.host = self.page.locator(".modernart").nth(index)
        self.frame = self.host.locator(".frame")
        self.frame.wait_for()
        self.frame.scroll_into_view_if_needed()

    def find(self, selector):
        return self.frame.locator(selector)

    def button(self, name):
        return self.find(f"button[data-name={name}]")

    def click(self, name):
        click_deliberately(self.button(name))

    def until(self, phase):
        expect(self.frame).to_have_attribute("data-phase", phase, timeout=PATIENCE)

    def until_clock(self, state):
        self.find(f"[data-clock={state}]").wait_for()

    def go_on(self, phase):
        self.click("next")
        self.until(phase)

    def press_next(self, now, then):
        """Enter, on whatever has the focus."""
        self.until(now)
        self.find("[data-name=next]:focus").wait_for()
        press_deliberately(self.page, "Enter")
        self.until(then)
        self.page.keyboard.press("Shift")  # or an Enter that follows quickly counts as a double press

    def _resume_until(self, goal):
        """On a loaded machine the clock pauses by itself, as it should."""
        paused = self.find("[data-clock=paused]")
        while True:
            goal.or_(paused).first.wait_for()
            if goal.count():
                return
            if paused.count():
                press_deliberately(self.page, "s")
                paused.wait_for(state="detached")

    def see_the_clock_out(self):
        self._resume_until(self.find(".result"))

    def run_until_below(self, price):
        self.click("run")
        self.button("run").wait_for(state="detached")
        self._resume_until(self.find(f"[data-clock=running] [data-price]:not([data-price='{price:g}'])"))

    @property
    def signal(self):
        return float(self.find(".secret b").inner_text().replace(",", "."))

    @property
    def price(self):
        return float(self.find("[data-price]").get_attribute("data-price"))

    def stand_by_it(self):
        """Confirms an amount by keyboard, if it is so far from the student's value that they are asked."""
        if self.find("[data-dialog=doubt]").count():
            expect(self.button("change")).to_be_focused()
            press_deliberately(self.page, "Shift+Tab", "Enter")

    def type_amount(self, amount):
        self.find("input[name=amount]").fill(str(amount))
