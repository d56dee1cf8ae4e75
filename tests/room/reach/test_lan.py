"""A room on a LAN. Only here is `lan=True` tried: between two network namespaces."""

import pytest

from tests.room.reach.networks import LAPTOP, Failed, laptop_and_phone

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def machines():
    with laptop_and_phone() as (laptop, phone):
        laptop.plug("docker0", "172.17.0.1")
        laptop.run("import modernart_widget as ma; from tests.room.reach.hosts import *")
        phone.run("from tests.room.reach.guests import *")
        yield laptop, phone


@pytest.fixture
def laptop(machines, tmp_path):
    laptop = machines[0]
    for machine in machines:
        machine.bring_up("wlan0")
    laptop.run(f"folder = {str(tmp_path)!r}")
    yield laptop
    laptop.run("room.close()")


@pytest.fixture
def phone(machines):
    return machines[1]


def connects(phone, url):
    try:
        return phone.run(f"get_page({url.replace('127.0.0.1', LAPTOP)!r}).is_success")
    except Failed as error:
        assert "Connection refused" in str(error)
        return False


def test_a_phone_joins_and_plays_by_the_wifis_address_and_the_link_follows_the_network(laptop, phone):
    laptop.plug("tun0", "10.8.0.2")
    url = laptop.run("room = ma.Room(folder, lan=True); room.url")
    assert url.startswith(f"http://{LAPTOP}:")
    door = laptop.run("door(room)")
    assert (door["reach"], door["visited"]) == ("lan", False)
    assert door["others"] == [url.replace(LAPTOP, "10.8.0.2")]

    assert connects(phone, url)
    laptop.run("door(room, visited=True)")
    assert phone.run(f"refusal({url!r}, origin='http://example.org')") == 403
    phone.run(f"ada = Device({url!r}, 'Ada')")
    laptop.run("room.game(seed=1, pace=0).start()")
    assert phone.run("play_a_lot(ada)") > 0

    laptop.ip("link delete tun0")
    laptop.plug("wlan1", "192.168.5.5")
    moved = laptop.run(f"door(room, link={url.replace(LAPTOP, '192.168.5.5')!r})")
    laptop.ip("link delete wlan1")
    assert (moved["others"], moved["visited"]) == ([url], False)


def test_the_button_opens_the_lan_and_shuts_it_on_those_who_are_in_too(laptop, phone):
    local = laptop.run("room = ma.Room(folder); room.url")
    assert local.startswith("http://127.0.0.1:") and not connects(phone, local)

    assert laptop.run("switch_lan(room, True)") is None
    url = laptop.run("door(room, reach='lan')['link']")
    assert url == local.replace("127.0.0.1", LAPTOP)
    phone.run(f"ada = Device({url!r}, 'Ada'); kept = httpx.Client(trust_env=False); kept.get({url!r}).text")
    laptop.run(f"from tests.room.devices import Device; ben = Device({local!r}, 'Ben')")

    assert laptop.run("switch_lan(room, False)") is None
    assert laptop.run("door(room, reach='local')['link']") == local
    assert not connects(phone, url)
    assert phone.run(f"kept.get({url!r}).status_code") == 404
    phone.run("while ada.socket.recv(): pass")
    assert phone.run("ada.socket.connected") is False
    assert laptop.run("ben.refresh()['me']['name']") == "Ben"

    laptop.run("switch_lan(room, True)")
    assert phone.run("ada.connect().snapshot['me']['name']") == "Ada"


def test_the_buttons_choice_outlives_a_kill_but_not_a_close(laptop, phone):
    url = laptop.run("room = ma.Room(folder); switch_lan(room, True); room.url")
    laptop.run("kill(room)")
    assert not connects(phone, url)
    assert laptop.run("room = ma.Room(folder); room.url") == url and connects(phone, url)

    laptop.run("room.close()")
    assert laptop.run("room = ma.Room(folder); room.url") == url.replace(LAPTOP, "127.0.0.1")
    assert not connects(phone, url)


def test_with_no_network_but_dockers_the_cell_and_the_button_say_so(laptop, phone):
    laptop.ip("link set wlan0 down")
    with pytest.raises(Failed, match="OSError: This computer is on no network"):
        laptop.run("ma.Room(folder, lan=True)")
    refused = laptop.run("room = ma.Room(folder); switch_lan(room, True)")
    assert (refused["key"], refused["cause"]["key"]) == ("room.refused.lan", "cause.no-network")


def test_a_room_that_comes_back_before_the_wifi_waits_for_it(laptop, phone):
    url = laptop.run("room = ma.Room(folder); switch_lan(room, True); room.url")
    laptop.run("kill(room)")
    laptop.ip("link set wlan0 down")
    door = laptop.run("room = ma.Room(folder); door(room)")
    assert (door["reach"], door["notice"]["key"]) == ("local", "room.door.no-network")
    laptop.bring_up("wlan0")
    phone.bring_up("wlan0")
    assert laptop.run("door(room, reach='lan', notice=None)['link']") == url and connects(phone, url)
