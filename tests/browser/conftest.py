import contextlib

import pytest
from playwright.sync_api import expect

from tests.browser.harness import Notebook, Server, chromium, hurry
from tests.browser.plain import PlainPage

# A test's page is gone before the optimising compiler, or collecting garbage early, could pay for itself.
SHORT_LIVED = "--js-flags=--no-turbofan --min-semi-space-size=32 --single-threaded-gc"

expect.set_options(timeout=60_000)


def pytest_itemcollected(item):
    item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="package")
def server(browser):
    """It keeps a page of the browser, and so must end first."""
    with contextlib.closing(Server()) as server:
        yield server


@pytest.fixture(scope="package")
def browser():
    """No longer: while Playwright is up an event loop runs, which other tests' widgets would find."""
    with chromium(SHORT_LIVED) as browser:
        yield browser


@pytest.fixture
def lab(server, browser):
    """Opens cells or an .ipynb in JupyterLab. It takes a `viewport`."""
    with contextlib.ExitStack() as stack:

        def open_notebook(source, app="lab", **options):
            notebook = Notebook(server, browser, source, app, **options)
            hurry(notebook.page)
            return stack.enter_context(contextlib.closing(notebook))

        yield open_notebook


@pytest.fixture
def plain(browser, tmp_path, monkeypatch):
    """As `lab`, but in a plain page, which is several times as quick."""
    monkeypatch.chdir(tmp_path)
    with contextlib.ExitStack() as stack:
        yield lambda cells, **context: stack.enter_context(
            contextlib.closing(PlainPage(browser, cells, **context))
        )
