import pytest

import modernart_widget as ma
from modernart_widget.widget import surface
from tests.widget.stagehand import Browser, HandClock


@pytest.fixture
def show(monkeypatch, tmp_path):
    """Builds a widget on a hand-turned clock, in an empty folder, and returns a browser that looks at it."""
    widgets = []

    def hand_clock(loop, run):
        clock = HandClock()
        clock.run = run
        return clock

    def show(*players, kind=ma.ModernArt, in_sight=True, **options):
        with monkeypatch.context() as patch:
            patch.setattr(surface, "running_loop", lambda: True)
            patch.setattr(surface, "LoopClock", hand_clock)
            widgets.append(kind(*players, **options))
        browser = Browser(widgets[-1])
        if in_sight:
            browser.send("sight", visible=True)
        return browser

    monkeypatch.chdir(tmp_path)
    yield show
    for widget in widgets:
        widget.close()
