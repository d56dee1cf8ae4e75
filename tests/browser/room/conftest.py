import contextlib

import pytest

from tests.browser.room.phones import Party


@pytest.fixture
def party(browser, tmp_path):
    """An open room, to which a test brings phones and scripted devices."""
    with contextlib.closing(Party(browser, tmp_path / "week-3")) as party:
        yield party
