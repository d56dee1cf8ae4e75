import gc
import secrets

import pytest

import modernart_widget as ma
from tests.widget.driver import Browser, on_a_hand_clock

# With thousands of tests in memory, collecting garbage as often as Python does costs a tenth of their time.
gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def a_fresh_account(monkeypatch, tmp_path_factory):
    """No test meets a name that another has typed, or a bid that it has set aside."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.getbasetemp() / "state" / secrets.token_hex(8)))


@pytest.fixture
def show(monkeypatch, tmp_path):
    """Builds a widget on a hand-turned clock, in an empty folder, and returns a browser that looks at it."""
    widgets = []

    def show(*players, kind=ma.ModernArt, in_sight=True, **options):
        widgets.append(on_a_hand_clock(lambda: kind(*players, **options)))
        browser = Browser(widgets[-1])
        if in_sight:
            browser.send("sight", visible=True)
        return browser

    monkeypatch.chdir(tmp_path)
    yield show
    for widget in widgets:
        widget.close()
