"""Each control of the host's widget, against a real room."""

import contextlib
import random
import re
import socket
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect

import modernart_widget as ma
from tests.browser.player import Player, value
from tests.browser.room.projecting import ONE_ROUND, UNATTENDED, Hall, names
from tests.room.devices import Device, play, wait_until

MARKUP = "<img src=x onerror=a()>"


@pytest.fixture
def hall(browser, tmp_path):
    with contextlib.closing(Hall(browser, tmp_path / "week-3")) as hall:
        yield hall


def people_and_seats(match, people):
    return [(len(set(game.players) & set(people)), len(game.players)) for game in match.games]


def test_the_way_in(hall):
    expect(hall(".short-link")).to_have_text(hall.room.url)
    hall.page.context.grant_permissions(["clipboard-read"])
    hall(".short-link b").click()
    hall.page.keyboard.press("Control+c")
    assert hall.page.evaluate("navigator.clipboard.readText()") == hall.room.url
    for theme in ("light", "dark"):
        hall.notebook.set_theme(theme)
        assert hall.scanned() == [hall.room.url]
    with hall.page.context.expect_page() as opened:
        hall.click("play-too")
    opened.value.wait_for_url(hall.room.url)
    opened.value.close()

    expect(hall(".obstacle")).to_contain_text(re.compile("cannot reach.*not encrypted"))
    hall.line.refusal = {"key": "room.refused.lan", "cause": {"key": "cause.no-network"}}
    hall.button("open-lan").dblclick()
    expect(hall("[data-banner=refusal]")).to_contain_text("this computer is on no network")
    hall.click("dismiss-refusal")
    hall.line.refusal = None
    hall.page.clock.install()
    other = "http://10.8.0.1:8765/abc-def-ghj"
    hall.line.door = {"reach": "lan", "others": [other]}
    hall.click("advice")
    expect(hall(".dialog")).to_contain_text(re.compile(f"Wi-Fi.*firewall.*hotspot.*{other}.*public_url="))
    hall.click("close")
    hall.page.clock.fast_forward(60_000)
    expect(hall(".unreached")).to_contain_text(other)
    hall.line.door = hall.line.door | {"visited": True}
    expect(hall(".unreached")).to_have_count(0)
    hall.click("close-lan")
    hall.click("confirm")
    expect(hall(".dialog")).to_have_count(0)
    assert [intent["on"] for intent in hall.asked("lan")] == [True, False]


def test_the_host_renames_removes_locks_and_hands_over(hall):
    ada, ben, *_ = hall.fill(["Ada", "Ben", MARKUP, *names(16)[2:]])
    hall("[name=search]").fill("ELO")
    expect(hall(".member")).to_have_text(["Élodie 1", "Élodie"])
    hall("[name=search]").fill("")

    hall.press(hall.member(MARKUP))
    expect(hall(".dialog h2")).to_have_text(MARKUP)
    hall("[name=name]").fill("Ada")
    hall.keys("Enter")
    expect(hall(".problem")).to_contain_text("Somebody here")
    hall("[name=name]").fill("Zoe")
    hall.keys("Enter")
    hall.member("Zoe").wait_for()
    assert hall.room.players[2] == "Zoe"

    for answer in ("cancel", "confirm"):
        assert "Ben" in hall.room.players
        hall.press(hall.member("Ben"))
        hall.page.mouse.move(0, 0)
        hall.button("remove").dblclick()
        hall.click(answer)
    ben.until(lambda snapshot: snapshot["parted"] == "removed")

    hall.button("lock").dblclick()
    hall(".locked").wait_for()
    assert ben.send("join", name="Ben")["refused"]["key"] == "room.refused.locked"

    phone, stranger = hall.device(), hall.device()
    phone.do("claim", name="Ada")
    stranger.do("claim", name="Zoe")
    hall.click("claims")
    hall.press(hall(f"[data-claim='{stranger.snapshot['claim']['number']}'] [data-name=deny]"))
    stranger.until(lambda snapshot: snapshot["parted"] == "denied")
    hall.click("close")
    expect(hall("[data-banner=claim]")).to_contain_text(phone.snapshot["claim"]["number"])
    hall.click("hand-over")
    assert phone.until(lambda snapshot: snapshot["me"])["me"]["name"] == "Ada"
    ada.until(lambda snapshot: snapshot["parted"] == "moved")

    hall.click("lock")
    ben.until(lambda snapshot: not snapshot["locked"])


def test_a_class_is_seated_as_the_set_up_says(hall):
    *_, asleep = hall.fill(people := names(11))
    asleep.close()
    for choices, said, seated in [
        ({}, "2 tables of 4 people; 1 table of 3 people.", [(4, 4), (4, 4), (3, 3)]),
        (
            {"same_deal": True},
            "2 tables of 4 people; 1 table of 3 people and 1 bot.",
            [(4, 4), (4, 4), (3, 4)],
        ),
        ({"seats": 3}, "3 tables of 3 people; 1 table of 2 people and 1 bot.", [(3, 3)] * 3 + [(2, 3)]),
    ]:
        hall.click("setup")
        hall.choose(**choices)
        expect(hall(".seating")).to_have_text(f"Seating: {said}")
        hall.click("deal")
        expect(hall("[data-stage=running] .table-tile")).to_have_count(len(seated))
        assert people_and_seats(hall.room.matches[-1], people) == seated
        hall.room.matches[-1].stop()


def test_a_lecture_from_the_buttons_alone(hall):
    devices = hall.fill(names(6))
    hall.click("setup")
    hall.choose(edition="classic", rounds=1, bots="easy", pace=0, move_time=300, same_deal=True, hints=True)
    hall.page.mouse.move(0, 0)
    hall.button("deal").dblclick()
    hall.wait_for_screen("tables")
    [match] = hall.room.matches
    state = devices[0].refresh()["match"]
    chosen = {"sameDeal": True, "bots": "easy", "pace": 0, "moveTime": 300, "seats": None}
    assert (state["setup"] | chosen, state["hints"]) == (state["setup"], True)
    assert match.games[0].rules == ma.Rules(edition="classic", rounds=1)

    hall.press(hall("[name=hints]"))
    devices[0].until(lambda snapshot: not snapshot["match"]["hints"])
    hall.button("pause-all").dblclick()
    expect(hall(".match-controls > p")).to_have_text("Paused")
    assert match.paused
    devices[0].close()
    expect(hall(".sitters > [data-away=true] bdi")).to_have_text(["Ada"])
    devices[0].connect()

    hall.press(hall("[data-table='2']"))
    expect(hall(".seat bdi")).to_have_text(list(match.games[1].players))
    hall.click("next-table")
    expect(hall(".seat bdi")).to_have_text(list(match.games[0].players))
    assert hall(".hand, .card").count() == 0
    hall.click("pause-all")
    devices[0].until(lambda snapshot: not snapshot["match"]["paused"])
    hall.go("joining")
    assert hall.scanned() == [hall.room.url]

    hall.go("prices")
    rng = random.Random(1)
    play(devices, lambda: len(match.sales()) > 0, rng)
    hall(".price-dot").nth(1).wait_for()  # the first is the legend's
    play(devices, lambda: match.over, rng)
    best = match.standings
    expect(hall(".placings tbody bdi")).to_have_count(6)
    expect(hall(".placings tbody td:last-child")).to_have_text(
        [f"{n:+,}".replace("-", "−").replace("+0", "0") for n in best["lead"]]
    )
    hall.click("hand-1")
    assert set(hall(".placings tbody bdi").all_inner_texts()) == {game.players[1] for game in match.games}
    hall.go("prices")
    for auction, count in match.sales()["auction"].value_counts().drop("double", errors="ignore").items():
        expect(hall(f"[data-auction={auction}] .price-dot")).to_have_count(count)

    hall.page.mouse.move(0, 0)
    hall.button("rematch").dblclick()
    hall("[data-stage=running]").wait_for()
    [_, again] = hall.room.matches
    for answer in ("cancel", "confirm"):
        assert not (again.over or again.paused)
        hall.click("stop")
        hall.click(answer)
    expect(hall(".match-controls > p")).to_have_text("The game was ended early.")
    assert again.over


def test_a_match_from_a_cell_waits_for_its_button_and_reports_what_goes_wrong(hall):
    class Broken(ma.Bot):
        def choose_limit(self, view):
            raise ValueError(MARKUP)

    match = hall.room.game(**UNATTENDED | {"bots": Broken()})
    hall.show(match)
    expect(hall.button("start")).to_have_attribute("aria-disabled", "true")
    hall.fill(["Ada"])
    other = hall.room.game(rules=ONE_ROUND)
    other.start()
    expect(hall(".match-controls > p")).to_contain_text("Another game or experiment is running")
    hall.click("show-current")
    hall.button("pause-all").wait_for()
    other.stop()
    hall.show(match)
    expect(hall(".match-controls > p")).to_have_text("Seating: 1 table of 1 person and 2 bots.")
    hall.click("start")
    hall.click("faults")
    expect(hall(".traceback")).to_contain_text(f"ValueError: {MARKUP}")
    hall.click("close")
    hall.wait_for_screen("standings")
    hall.click("dismiss-fault")
    expect(hall(".banner")).to_have_count(0)

    psutil.Process(hall.room._child.pid).kill()
    expect(hall(".shut")).to_contain_text("Run the cells again, from the one with ma.Room.")
    assert hall("button:not([data-name=full-screen])").count() == 0


def test_a_closed_room_says_so_and_comes_back_with_word_of_its_new_link(hall, tmp_path):
    port = urlsplit(hall.room.url).port
    hall.room.close()
    expect(hall(".shut h2")).to_have_text("This room is closed")
    with socket.create_server(("127.0.0.1", port)):
        room = ma.Room(tmp_path / "week-3")
    expect(hall("[data-banner=trouble]")).to_contain_text(f"Port {port} was busy")
    expect(hall(".short-link")).to_have_text(room.url)
    hall.click("dismiss-trouble")
    expect(hall(".banner")).to_have_count(0)


def test_run_all_twice_a_reload_and_a_new_kernel_keep_the_link_and_the_match(lab, tmp_path):
    first = f"import modernart_widget as ma\nroom = ma.Room({str(tmp_path / 'week-3')!r})\nroom"
    notebook = lab(
        [first, "match = room.game(seed=1, move_time=600)\nmatch"], viewport={"width": 1280, "height": 720}
    )
    page = notebook.page
    lobby, projector = Player(page), Player(page, 1)
    notebook.run_all()
    url, pid = value(notebook, "[room.url, room._child.pid]")
    devices = [Device(url, name) for name in names(3)]

    def a_move_shows():
        """The cell's widget is live, and shows the one match."""
        for device in devices:
            device.close()
            device.connect()
        expect(page.locator(".modernart")).to_have_count(2)
        projector.arrive()(".log li").first.wait_for()
        before = projector(".log li").count()
        wait_until(lambda: any(device.take_turn() for device in devices))
        projector(".log li").nth(before).wait_for(state="attached")
        assert value(notebook, "[room.url, len(room.matches)]") == [url, 1]

    expect(lobby(".member")).to_have_count(3)
    pane = page.locator(".jp-NotebookPanel:not(.lm-mod-hidden) .jp-WindowedPanel-outer").bounding_box()
    assert lobby.host.bounding_box()["height"] <= pane["height"]
    projector.arrive().click("start")
    projector(".board").wait_for()
    notebook.run_all()
    a_move_shows()
    assert value(notebook, "room._child.pid") == pid
    notebook.save()
    notebook.reload()
    a_move_shows()

    moves = value(notebook, "len(match.games[0].to_dict()['moves'])")
    process = psutil.Process(pid)
    page.evaluate("nbPanel.sessionContext.restartKernel()")
    wait_until(lambda: not process.is_running() or process.status() == psutil.STATUS_ZOMBIE)
    notebook.ready()
    notebook.run_all()
    assert value(notebook, "len(match.games[0].to_dict()['moves'])") == moves
    a_move_shows()

    process = psutil.Process(value(notebook, "room._child.pid"))
    page.evaluate("nbPanel.sessionContext.shutdown()")
    wait_until(lambda: not process.is_running() or process.status() == psutil.STATUS_ZOMBIE)
    for device in devices:
        device.close()
