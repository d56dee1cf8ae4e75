# ruff: noqa: F811
"""The widget of `ma.join`, and what a room that is not to be trusted can get into a notebook."""

import asyncio
import concurrent.futures
import contextlib
import itertools
import json
import threading

import pytest
from tornado import netutil, web, websocket
from tornado.httpserver import HTTPServer

import modernart_widget as ma
from tests.room.devices import Device, next_intent, wait_until
from tests.room.joiners import join, room, start  # noqa: F401

pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror=f()>"


class Page:
    def __init__(self, seat):
        self.widget, self.replies, self._ids = seat._view(), {}, map(str, itertools.count())
        self.widget.send = lambda reply: self.replies.update({reply["reply"]: reply})

    def send(self, type, **fields):
        name = next(self._ids)
        self.widget._handle_custom_msg({"type": type, "id": name, **fields}, [])
        return wait_until(lambda: self.replies.get(name))

    @property
    def table(self):
        return (self.widget._snapshot["table"] or {}).get("snapshot", {})


def test_a_person_plays_in_the_widget_and_reads_the_settlement_in_peace(room, join):
    seat = join()
    page = Page(seat)
    start(room, rounds=2, auction="sealed", move_time=600)
    while (intent := wait_until(lambda: next_intent(page.widget._snapshot)))["type"] == "move":
        assert not page.send(**intent)["refused"]
    page.send("sight", visible=True)
    assert page.table["settlement"]["round"] == 1
    assert page.widget._past_log
    assert seat._connection._key not in json.dumps(
        [page.widget.get_state(), seat._repr_mimebundle_(), page.replies]
    )

    page.send(**intent)
    before = page.widget._snapshot
    room.close()
    wait_until(lambda: page.widget._snapshot != before and not page.widget._online)
    assert page.widget._trouble == "closed"
    assert page.send("back")["refused"]["key"] == "room.refused.lost"


def test_a_view_that_opens_later_gets_the_times_as_they_are_by_then(room, join):
    page = Page(join())

    def until(holds):
        return wait_until(lambda: (shown := page.widget._snapshot["experiment"]) and holds(shown) and shown)

    def seen_again():
        page.widget._handle_custom_msg({"type": "sight", "visible": True}, [])
        return page.widget._snapshot["experiment"]["room"]

    room.experiment("dutch", bid_time=600, seconds=600).start()
    rules = until(lambda shown: shown["phase"] == "rules")
    wait_until(lambda: seen_again()["left"] < rules["room"]["left"] - 0.2)
    page.send("ready", token=rules["token"])
    page.send("enter", token=until(lambda shown: shown["phase"] == "bid")["token"])
    clock = until(lambda shown: shown["room"]["sale"]["clock"]["state"] == "running")["room"]["sale"]["clock"]
    wait_until(lambda: seen_again()["sale"]["clock"]["elapsed"] > clock["elapsed"] + 0.2)


def test_the_widget_shows_what_a_bot_prints_and_gets_wrong(room, join, capsys):
    seat = join(bot=lambda view: print("hmm") or 1 / 0)
    page = Page(seat)
    start(room, auction="sealed", pace=3_600)
    wait_until(lambda: page.widget._snapshot["error"])
    assert "ZeroDivisionError" in page.widget._snapshot["error"]
    assert (page.table["printed"], capsys.readouterr()) == ("hmm\n", ("", ""))
    page.send("dismiss-error")
    assert page.widget._snapshot["error"] is None
    join()
    assert page.widget.comm is None


@contextlib.contextmanager
def false_room(snapshot, answers, refused=None):
    """It sends this snapshot, and answers each type of intent with the data given, or the refusal."""

    class Socket(websocket.WebSocketHandler):
        def on_message(self, text):
            message = json.loads(text)
            reply = {"reply": message.get("id", ""), "data": answers.get(message.get("type"))}
            reply["refused"] = refused
            self.write_message({"now": 0, "snapshot": snapshot, "reply": reply, "pictures": MARKUP})

    async def serve():
        server = HTTPServer(web.Application([("/code/socket", Socket)]))
        server.add_sockets([listener])
        await asyncio.wrap_future(done)
        server.stop()

    [listener], done = netutil.bind_sockets(0, "127.0.0.1"), concurrent.futures.Future()
    threading.Thread(target=asyncio.run, args=[serve()], daemon=True).start()
    yield f"http://127.0.0.1:{listener.getsockname()[1]}/code"
    done.set_result(None)


def test_a_false_room_gets_nothing_but_text_into_the_notebook(room, join):
    device = Device(room.url, MARKUP)
    start(room, pace=3_600)
    snapshot, seen = device.refresh(), device.do("look")
    device.close()
    extras = {"_esm": "f()", "pictures": {}, "error": MARKUP}
    answers = {"look": seen, "download": {"name": "../game.html", "text": "{}"}, "back": {"type": "script"}}
    with false_room(snapshot | extras, answers) as url:
        seat = join(url=url)
        page = Page(seat)
        assert MARKUP in seat.view.players
        assert "<img" not in seat.view._repr_html_().replace('<img src="data:', "")
        assert "<img" not in seat._repr_mimebundle_()[0]["text/html"]
        assert not any(page.widget._snapshot.get(name) for name in extras)
        assert page.send("download")["data"]["name"] == "___game_html.json"
        assert page.send("back")["data"] is None
        seat.close()
    with (
        false_room(snapshot | {"title": {"type": "script"}}, {}) as url,
        pytest.raises(ConnectionError, match="not a room"),
    ):
        join(url=url)
    with false_room(snapshot, {"look": seen | {"moves": [[0, "bid", [1]]]}}) as url:
        seat = join(url=url)
        with pytest.raises(ConnectionError, match="no game of Modern Art"):
            seat.play(ma.Pass())


def test_a_full_room_says_so(join):
    lobby = {"kind": "room", "title": "room", "locked": False}
    with (
        false_room(lobby, {}, {"key": "room.refused.full", "facts": {"most": 1_000}}) as url,
        pytest.raises(ConnectionError, match="The room is full: it holds 1,000 players"),
    ):
        join(url=url)
