"""Our front end in a plain page, with its widget in the test's own process: no server, and no kernel.

It takes cells as `harness.Notebook` does. A test that can do without JupyterLab asks for `plain`, not `lab`.
The page has JupyterLab's own theme files and the width of its output area, and `test_plain.py` holds the two
to the same picture. Unlike a notebook it is sent no null fields, so both ways of saying "none" are drawn.
"""

import ast
import contextlib
import io
import json
import sys
import time
from pathlib import Path

from modernart_widget.widget.base import HostWidget
from tests.browser.harness import hurry, new_page
from tests.widget.driver import on_a_hand_clock

THEMES = Path(sys.prefix) / "share/jupyter/lab/themes/@jupyterlab"
SOONEST, LATEST = 0.04, 1  # seconds until the page asks again
OUTPUT_WIDTH = 934  # in JupyterLab, at 1366 × 768 with the file browser open
PAGE = f"""<!doctype html><html lang="en"><title>Modern Art</title><link rel="stylesheet" href="light.css">
<body style="margin: 0; background: var(--jp-layout-color0)" data-jp-theme-light="true">
<main style="width: min(100vw, {OUTPUT_WIDTH}px)"></main><script type="module" src="plain.js"></script>"""
FILES = {
    "plain.js": Path(__file__).with_name("plain.js"),
    **{f"{theme}.css": THEMES / f"theme-{theme}-extension/index.css" for theme in ("light", "dark")},
}


def without_nulls(value):
    if isinstance(value, dict):
        return {name: without_nulls(field) for name, field in value.items() if field is not None}
    return list(map(without_nulls, value)) if isinstance(value, list | tuple) else value


class Line:
    """A widget's end of the page's transport. Its clock catches up whenever the page asks."""

    def __init__(self, widget):
        self.widget, self.since = widget, time.monotonic()
        self.parts = [name for name in ("_snapshot", "_past_log", "_pictures") if widget.has_trait(name)]
        self.waiting, self.sent = [], {}
        widget.send = lambda reply: self.waiting.append({"reply": reply})
        widget.observe(lambda change: self.waiting.append({"state": self.news()}), "_snapshot")

    def state(self):
        return {name[1:]: getattr(self.widget, name) for name in self.parts}

    def news(self):
        state = self.state()
        changed = {name: part for name, part in state.items() if part is not self.sent.get(name)}
        self.sent = state
        return changed

    def exchange(self, messages):
        since, self.since = self.since, time.monotonic()
        self.widget._clock.advance(self.since - since)
        for message in messages:
            self.widget._handle_custom_msg(message, [])
        self.widget._clock.advance(0)
        waiting, self.waiting = self.waiting, []
        return waiting

    def quiet_for(self):
        """The seconds in which there can be no news, unless the page or a cell brings it."""
        return self.widget._clock.until_next


class PlainPage:
    def __init__(self, browser, cells, **context):
        self.cells, self.space, self.lines = list(cells), {}, {}
        self.received = []  # every message from a widget
        self.page = new_page(browser, **context)
        self.page.route("**/*", self._serve)
        self.page.expose_function("exchange", self._exchange)
        self.page.goto("http://127.0.0.1/")  # answered by the route: nothing listens there
        hurry(self.page)

    def _serve(self, route):
        name = route.request.url.rpartition("/")[2]
        if name in FILES:
            route.fulfill(path=FILES[name])
        elif name in self.lines:
            route.fulfill(body=self.lines[name].widget._esm, content_type="text/javascript")
        else:
            route.fulfill(body=PAGE, content_type="text/html; charset=utf-8")

    def _exchange(self, name, messages):
        line = self.lines[name]
        answers = self._encode(line.exchange(json.loads(messages)))
        return [answers, min(max(SOONEST, line.quiet_for()), LATEST)]

    def _encode(self, message):
        text = json.dumps(without_nulls(message))
        if message:
            self.received.append(text)
        return text

    def _execute(self, code):
        """Returns the value of its last line."""
        *body, last = ast.parse(code).body
        shown = isinstance(last, ast.Expr)
        exec(compile(ast.Module(body if shown else [*body, last], []), "<cell>", "exec"), self.space)
        return eval(compile(ast.Expression(last.value), "<cell>", "eval"), self.space) if shown else None

    def run(self, index):
        self.page.evaluate("caughtUp()")
        widget = on_a_hand_clock(lambda: self._execute(self.cells[index]))
        self.page.evaluate("caughtUp()")
        if isinstance(widget, HostWidget):
            name = f"widget-{id(widget)}.js"
            line = self.lines.get(name) or self.lines.setdefault(name, Line(widget))
            state = line.state()
            line.sent = line.sent or state
            self.page.evaluate(
                "it => display(...it)", [index, name, self._encode(state), widget.layout.width]
            )

    def run_all(self):
        for index in range(len(self.cells)):
            self.run(index)

    def set_cell(self, index, source):
        self.cells[index] = source

    def py(self, code):
        """Run code outside any cell, and return what it prints, once the page has drawn what it changed."""
        self.page.evaluate("caughtUp()")
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            on_a_hand_clock(lambda: self._execute(code))
        self.page.evaluate("caughtUp()")
        return printed.getvalue().strip()

    def set_theme(self, theme):
        self.page.evaluate("theme => setTheme(theme)", theme)
        self.page.wait_for_selector(f".modernart[data-theme={theme}]", state="attached")

    def close(self):
        self.page.context.close()
        for line in self.lines.values():
            line.widget.close()
