"""The public port of a real room: who gets in, and the limits."""

import json
import pickle
import random
import re
import secrets
import socket
import urllib.error
import urllib.request

import pytest
import websocket

import modernart_widget as ma
from modernart_widget.engine.cards import CARDS
from modernart_widget.engine.history import cards_shown
from modernart_widget.room import limits
from tests.room.devices import PATIENCE, Device, play, wait_until

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    with ma.Room(tmp_path_factory.mktemp("room")) as room:
        view = room._view()
        yield room
        assert view._snapshot["error"] is None


def get(url, **options):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        return opener.open(urllib.request.Request(url, **options), timeout=PATIENCE)
    except urllib.error.HTTPError as error:
        return error


def close_code(line):
    while (frame := line.recv_frame()).opcode != websocket.ABNF.OPCODE_CLOSE:
        pass
    return int.from_bytes(frame.data[:2])


def test_only_the_link_leads_anywhere(room):
    base, code = room.url.rsplit("/", 1)
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/(\w{3}-){2}\w{3}", room.url)
    for typed in (code, f"{code}/", code.upper(), code.replace("-", "")):
        page = get(f"{base}/{typed}")
        assert (page.status, page.url) == (200, room.url)
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]
    for path in ("", code[:-1], f"{code}/journal.sqlite", "aaa-aaa-aaa/socket", "%ff", "ä".encode().hex()):
        assert get(f"{base}/{path}").status in (400, 404)
    assert get(room.url, method="POST").status == 405


@pytest.mark.parametrize("origin", ["http://evil.example", "http://127.0.0.1:1", "null"])
def test_a_page_from_elsewhere_gets_no_socket(room, origin):
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        Device(room.url, origin=origin)


@pytest.mark.parametrize("hello", ["", "[]", '{"key": "abc"}', '{"type": "join", "name": "x"}'])
def test_a_socket_with_no_proper_key_is_closed(room, hello):
    line = websocket.create_connection(f"ws{room.url[4:]}/socket", PATIENCE, http_no_proxy=["*"])
    line.send(hello)
    assert close_code(line) == limits.NO_HELLO


def test_a_message_that_is_too_long_closes_its_socket(room):
    device = Device(room.url)
    device.socket.send("x" * (limits.LONGEST_MESSAGE + 1))
    assert close_code(device.socket) == 1009


def test_rubbish_is_ignored_and_a_pickle_is_not_loaded(room, tmp_path):
    class Trap:
        def __reduce__(self):
            return open, (str(tmp_path / "sprung"), "w")

    device, rng = Device(room.url), random.Random(1)
    for message in (
        pickle.dumps(Trap()),
        b"[" * 1_999,
        b'{"a":' * 399,
        b'{"id": "\\ud800"}',
        b'{"at": 1e999}',
    ):
        device.socket.send_binary(message)
    for _ in range(30):
        device.socket.send_binary(rng.randbytes(rng.randrange(200)))
    assert device.send("nonsense")["refused"]["key"] == "refused.malformed"
    assert not (tmp_path / "sprung").exists()


def test_an_intent_that_was_held_up_is_not_followed(room):
    device = Device(room.url)
    reply = device.send("join", name="Tardy", at=device.frames[-1]["now"] - limits.OLDEST_INTENT - 1)
    assert (reply["refused"]["key"], "Tardy" in room.players) == ("room.refused.late", False)
    device.do("join", name="Tardy", at=device.frames[-1]["now"])


def test_a_flood_is_refused_and_the_others_are_served(room):
    flooder, other = Device(room.url), Device(room.url)
    for number in range(2_000):
        flooder.socket.send(json.dumps({"type": "dismiss-error", "id": str(number)}))
    while not (reply := flooder.read().get("reply", {})).get("refused"):
        pass
    assert (reply["refused"]["key"], int(reply["reply"]) >= limits.BURST) == ("room.refused.too-fast", True)
    other.do("join", name="Calm")
    flooder.close()


def test_a_fifth_tab_closes_the_first_and_all_share_one_seat(room):
    key = secrets.token_hex(16)
    first, *others = (Device(room.url, "Tabs", key) for _ in range(limits.MOST_TABS + 1))
    assert close_code(first.socket) == limits.TOO_MANY_TABS
    assert {tab.refresh()["me"]["name"] for tab in others} == {"Tabs"}


def test_a_game_ends_beside_a_player_who_reads_nothing_and_no_frame_has_anothers_card(open_room):
    room = open_room()
    deaf = Device(room.url, "Deaf", sockopt=[(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)])
    devices = [Device(room.url, name) for name in ("Ada", "Ben")]
    match = room.game(rules=ma.Rules(rounds=1), pace=0, move_time=0.5, seed=1)
    match.start()
    play(devices, lambda: match.over, random.Random(1))
    (game,) = match.games
    for device in devices:
        seat, text = device.snapshot["me"]["seat"], json.dumps(device.frames)
        known = {card for _, card in cards_shown(game.events)} | set(game.hands[seat])
        assert set(game.hands[seat]) <= {card for card in CARDS if card.id in text} <= known
        assert all(other.key not in text for other in (deaf, *devices))
    assert wait_until(lambda: match.standings.set_index("player").missed["Deaf"]) >= 2
