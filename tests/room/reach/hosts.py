"""What the host sees and presses. A test may call these in another process."""

import secrets

from tests.room.devices import wait_until


def door(room, **expected):
    """The door on the room's widget, once it has these fields."""
    view = room._view()
    try:
        wait_until(lambda: view._snapshot and expected.items() <= view._snapshot["door"].items())
        return view._snapshot["door"]
    finally:
        view.close()


def switch_lan(room, on):
    """Returns the refusal, if any."""
    view, replies = room._view(), []
    view.send = replies.append
    view._receive(view, {"type": "lan", "on": on, "id": secrets.token_hex(4)}, [])
    (reply,) = wait_until(lambda: replies)
    view.close()
    return reply["refused"]


def kill(room):
    room._child._popen.kill()
    room._child._popen.wait()
