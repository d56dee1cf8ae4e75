"""What somebody does who has only the link."""

import re

import httpx
import pytest
import websocket

from tests.room.devices import Device, play


def get(url, verify=True, **headers):
    return httpx.get(url, headers=headers, verify=verify, trust_env=False, timeout=60)


def get_page(url, verify=True):
    """Checks that it is the room's, and that only its own script may run on it."""
    page = get(url, verify)
    assert (page.status_code, page.headers["Content-Type"]) == (200, "text/html; charset=utf-8")
    (policy,) = page.headers.get_list("Content-Security-Policy")
    assert "default-src 'none'" in policy and re.search(r"script-src 'sha256-[^' ]+'(;|$)", policy)
    assert "</script>" in page.text
    return page


def refusal(url, **options):
    """The status with which the socket is refused."""
    with pytest.raises(websocket.WebSocketBadStatusException) as caught:
        Device(url, **options)
    return caught.value.status_code


def play_a_lot(device):
    """Plays until the first lot is sold, and returns how many of its moves the room took."""
    earlier, moves = len(device.frames), []

    def is_sold():
        moves.append(device.take_turn())
        return any(frame.get("pastLog") for frame in device.frames[earlier:])

    play([], is_sold)
    return sum(move is not None for move in moves)
