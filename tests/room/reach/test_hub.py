"""A room in a kernel on a real JupyterHub, which players reach with no account."""

import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from websocket import ABNF

from modernart_widget.room import limits
from modernart_widget.room.hub_folder import VARIABLE
from tests.room.devices import Device
from tests.room.reach.guests import get, get_page, play_a_lot, refusal
from tests.room.reach.hubs import CODE, mock_room, read_head, running_hub

pytestmark = pytest.mark.slow

IMPORTS = "import modernart_widget as ma; from tests.room.reach.hosts import *"


@pytest.fixture(scope="module")
def hub(tmp_path_factory):
    with running_hub(tmp_path_factory.mktemp("hub")) as hub:
        hub.add("zoë", switched_on=True)
        hub.add("ben", switched_on=False)
        yield hub


@pytest.fixture(scope="module")
def run(hub):
    with hub.kernel("zoë") as run:
        run(IMPORTS)
        yield run


def close_code(device):
    while (frame := device.socket.recv_frame()).opcode != ABNF.OPCODE_CLOSE:
        pass
    device.close()
    return int.from_bytes(frame.data[:2])


def test_a_stranger_plays_by_the_hubs_link_and_gets_nothing_else(hub, run):
    url, server = run("room = ma.Room('playing'); room.url"), f"{hub.origin}/user/zo%C3%AB"
    base, _, code = url.rpartition("/")
    assert base == f"{server}/modernart"
    run(f"door(room, link={url!r}, reach='hub', notice=None, visited=False)")
    assert "Set-Cookie" not in get_page(url).headers
    run("door(room, visited=True)")
    for typed in (f"{url}/", f"{base}/{code.upper().replace('-', '')}"):
        assert str(get(typed).next_request.url) == url

    ada = Device(url, "Ada", origin=hub.origin)
    run("room.game(seed=1, pace=0).start()")
    assert play_a_lot(ada) > 0

    assert [get(f"{server}/api/{what}").status_code for what in ("contents", "kernels")] == [403, 403]
    assert (refusal(url, origin="https://example.org"), refusal(f"{base}/abc-def-ghj")) == (403, 404)
    wrong = ["", "abc-def-ghj", f"{code}/room.sqlite", f"x/{code}", f"{code}/..%2F..%2Fapi", "origin"]
    assert [get(f"{base}/{path}").status_code for path in wrong] == [404] * len(wrong)
    big = Device(url)
    big.socket.send("x" * (limits.LONGEST_MESSAGE + 1))
    assert close_code(big) == 1009

    run("room.close()")
    assert close_code(ada) == limits.ROOM_CLOSED
    assert (get(url).status_code, refusal(url)) == (404, 404)


def test_a_killed_rooms_link_leads_nowhere_until_the_room_is_back(run):
    url = run("room = ma.Room('killed'); room.url")
    ada = Device(url, "Ada")
    (port,) = run("import psutil; [c.laddr.port for c in psutil.Process(room._child.pid).net_connections()]")
    run("kill(room)")
    with socket.create_server(("127.0.0.1", port)) as another_program:
        assert (get(url).status_code, refusal(url)) == (404, 404)
        another_program.setblocking(False)
        with pytest.raises(BlockingIOError):
            another_program.accept()
        assert run("room = ma.Room('killed'); room.url") == url
        assert ada.connect().snapshot["me"]["name"] == "Ada"
    ada.close()
    run("room.close()")


def test_a_room_is_sent_no_cookie_token_or_query(hub, run):
    folder = Path(run(f"import os; os.environ[{VARIABLE!r}]"))
    assert folder.stat().st_mode & 0o077 == 0
    private = hub.authorized | {
        "Cookie": "login=secret",
        "X-XSRFToken": "secret",
        "Referer": "/?token=secret",
    }
    with mock_room(folder) as room, ThreadPoolExecutor() as pool:
        url = f"{hub.origin}/user/zo%C3%AB/modernart/{CODE}?token=secret"
        answer = pool.submit(get, url, **private, Origin=hub.origin)
        with room.accept()[0] as line:
            first, *headers = read_head(line).decode().strip().splitlines()
            line.sendall(b"HTTP/1.1 204 No Content\r\n\r\n")
        assert answer.result().status_code == 204
    assert first == f"GET /{CODE} HTTP/1.1"
    assert {line.partition(":")[0] for line in headers} == {"Host", "Origin", "Accept-Encoding", "Connection"}


def test_the_hub_and_its_rooms_listen_on_loopback_only(hub, run):
    run("room = ma.Room('ports')")
    ends = [end for each in (hub.process, *hub.process.children(True)) for end in each.net_connections()]
    assert {end.laddr.ip for end in ends if end.status == "LISTEN"} == {"127.0.0.1"}
    run("room.close()")


def test_it_is_off_after_a_plain_install_and_the_widget_says_so(hub):
    with hub.kernel("ben") as run:
        door = run(f"{IMPORTS}; room = ma.Room(); door(room)")
        assert (door["reach"], door["notice"]["key"]) == ("local", "room.door.hub-off")
        answer = get(f"{hub.origin}/user/ben/modernart{urlsplit(door['link']).path}")
        assert answer.is_redirect and "/hub/api/oauth2/authorize" in answer.headers["Location"]
        run("room.close()")
