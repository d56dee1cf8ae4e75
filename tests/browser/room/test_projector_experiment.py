"""The projector takes a class of phones and scripted devices through experiments."""

import contextlib
import csv
import re

import pytest
from playwright.sync_api import expect

from modernart_widget import lab
from tests.browser.checks import misfits, violations
from tests.browser.room.bidding import hand_in, inspect, number_in, reach, write
from tests.browser.room.projecting import Hall

MARKUP = "<img src=x onerror=a()>"
UNHURRIED = {"bid_time": 600}


@pytest.fixture
def hall(browser, party):
    with contextlib.closing(Hall(browser, party.folder)) as hall:
        yield hall


def asked(device):
    return device.until(lambda it: it["experiment"] and it["experiment"]["phase"] == "bid")["experiment"]


def answer(devices, strategy):
    for device in devices:
        device.refresh()
        seen = asked(device)
        device.do("answer", token=seen["token"], amounts=[strategy(seen["sale"]["signal"])])


def type_and_press(phone, amount, button):
    phone.wait_for_phase("bid")
    phone.type_amount(str(amount))
    phone.click(button)


def go_on(hall, label):
    expect(hall.button("go-on")).to_have_text(label)
    hall.click("go-on")
    expect(hall.button("go-on").filter(has_text=label)).to_have_count(0)


def seconds_left(hall):
    minutes, seconds = hall("[role=timer]").inner_text().split(":")
    return 60 * int(minutes) + int(seconds)


def problems(hall, screen, sizes):
    return violations(hall.page) + misfits(hall.host, sizes, f"projector-experiment-{screen}")


def test_sealed_bids_with_every_control(hall, party):
    live = party.room.experiment(["first-price", "second-price", "all-pay"], rounds=3, **UNHURRIED)
    hall.show(live)
    expect(hall(".programme li")).to_contain_text(["1. First-price", "2. Second-price", "3. All-pay"])
    expect(hall.button("start")).to_be_disabled()
    ada, ben = party.phone("Ada"), party.phone("Ben")
    silent, clumsy, *crowd = hall.fill(["Silent", "Clumsy", MARKUP, *"DEFGH"])
    hall.click("start")
    ada.click("next")
    expect(hall(".turnout p")).to_have_text("1 of 10 have read the rules")
    assert hall.scanned() == [party.room.url]

    hall.button("go-on").dblclick()
    type_and_press(ada, 1, "bid")
    type_and_press(ben, 2, "bid")
    answer(crowd, lambda value: 1 + 0.8 * value)
    answer([clumsy], lambda value: 655)
    expect(hall(".turnout p")).to_have_text("9 of 10 have bid")
    expect(hall("[role=timer]")).not_to_have_text(hall("[role=timer]").inner_text())
    assert not problems(hall, "round", ["laptop", "phone"])
    left = seconds_left(hall)
    hall.go("joining")
    assert seconds_left(hall) <= left
    hall.go("round")
    hall.keys("s")
    hall(".paused").wait_for()
    left = seconds_left(hall) + 30
    hall.click("more-time")
    expect(hall("[role=timer]")).to_have_text(f"{left // 60}:{left % 60:02}")
    hall.keys("s")
    expect(hall(".paused")).to_have_count(0)
    go_on(hall, "Close the round")

    expect(hall(".plot .dot")).to_have_count(9)
    expect(hall(".pinned")).to_have_text("↑655")
    expect(hall(".step-y").last).to_have_text("100")
    expect(hall(".plot .curve")).to_have_count(0)
    assert not re.search("Ada|Clumsy", hall.frame.inner_html())
    hall.keys("t")
    expect(hall(".plot .curve")).to_have_count(1)
    assert not problems(hall, "bids", ["laptop", "slim"])
    hall.button("pick").focus()
    hall.keys("ArrowUp", "Enter")
    expect(hall(".dialog")).to_contain_text("Bid 655")
    hall.click("confirm")
    hall(".plot .struck").wait_for()
    assert live.results.query("set_aside").bid.tolist() == [655]
    hall.go("outcomes")
    expect(hall(".evidence")).to_contain_text("33% robots")  # one has taken its place
    hall.go("round")
    mark = hall(".plot .aside").bounding_box()
    hall.page.mouse.click(mark["x"] + mark["width"] / 2, mark["y"] + mark["height"] / 2)
    hall.click("confirm")
    expect(hall(".plot .struck")).to_have_count(0)

    hall.click("skip")
    expect(hall(".dialog")).to_contain_text(re.compile("is kept.*2. Second-price"))
    hall.button("confirm").dblclick()
    expect(hall(".underway h2")).to_have_text("2. Second-price auction")
    go_on(hall, "Begin")
    answer([silent, clumsy, *crowd], lambda value: 1 + value)
    go_on(hall, "Close the round")
    expect(hall(".plot .dot")).to_have_count(8)
    expect(hall(".plot .curve")).to_have_count(0)
    hall.click("part-1")
    expect(hall(".plot .dot")).to_have_count(9)

    hall.go("outcomes")
    hall.click("reveal")
    expect(hall("[data-measure=revenue] .in-theory")).to_have_text(["theory 60.0"] * 2)
    revenues = live.results.groupby(["treatment", "group"]).revenue.first().groupby("treatment").mean()
    shown = [float(text) for text in hall("[data-measure=revenue] b").all_inner_texts()]
    assert shown == pytest.approx(revenues.tolist(), abs=0.051)
    expect(hall(".evidence").first).to_contain_text("25% robots")
    assert not problems(hall, "outcomes", ["laptop", "slim", "sideways"])

    hall.go("leaders")
    expect(hall(".placings")).to_have_count(0)
    hall.click("leaders")
    expect(hall(".placings tbody th")).to_contain_text([MARKUP])
    hall.click("stop")
    hall.click("confirm")
    ben.wait_for_phase("debrief")
    expect(hall(".match-controls p")).to_contain_text("Not every round was played")
    hall.click("leaders")
    expect(hall(".placings")).to_have_count(0)
    with hall.page.expect_download() as download:
        hall.click("download-results")
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert len(list(rows)) == len(live.results) == 20

    hall.click("setup")
    hall.click("deal")
    hall.wait_for_screen("tables")


def test_clocks_and_a_robot_that_fails(hall, party, tmp_path):
    def robot(value):
        if (tmp_path / "broken").exists():
            raise ZeroDivisionError("no budget")
        return value

    ada = party.phone("Ada")
    _, *crowd = hall.fill(["Silent", "B", "C", "D", "E"])
    terms = {"rounds": 1, "seconds": 100, "robots": robot, **UNHURRIED}
    (live := party.room.experiment("dutch", lab.PrivateValues(2), **terms)).start()
    (tmp_path / "broken").touch()
    go_on(hall, "Begin")
    answer(crowd, lambda value: 1)
    ada.click("enter")
    expect(hall(".turnout p")).to_have_text("5 of 6 are ready for the clock")
    go_on(hall, "Start the clocks")
    expect(hall(".turnout p")).to_have_text("2 of 3 clocks have stopped")
    expect(hall.button("more-time")).to_be_disabled()
    hall.click("faults")
    expect(hall(".traceback")).to_contain_text("no budget")
    hall.click("close")
    hall.click("dismiss-fault")
    expect(hall(".banner")).to_have_count(0)
    ada.click("stop")
    expect(hall(".plot .dot")).to_have_count(5)
    expect(hall(".ticker")).to_contain_text("Round 1 of 1")
    go_on(hall, "Finish")
    hall.wait_for_screen("bids")
    assert live.results.set_index("name").won["Ada"]


def test_the_jar_of_coins_tells_its_story_on_the_phones_and_the_projector(hall, party):
    ada, ben = phones = [party.phone("Ada"), party.phone("Ben")]
    crowd = hall.fill(list("CDEFGHIJKL"))
    jar = lab.CommonValue(low=300, high=600, noise=100)
    live = party.room.experiment("first-price", jar, groups="all", rounds=1, **UNHURRIED)
    live.start()
    expect(ada(".rules")).to_contain_text("The whole class bids in one auction.")
    go_on(hall, "Begin")
    expect(ada(".bidders .who")).to_have_text(["You", "11 others"])
    answer(crowd, lambda signal: signal)
    write(ben, 20)
    ben.line.cut()
    ben.dialog("offline").wait_for()
    ben.line.mend()
    ben.wait_until_online()
    ben.click("bid")
    hand_in(ada, 750)
    reach(phones, "result")
    results = live.results.set_index("name")
    winner, (value,) = results.loc["Ada"], set(results.value)
    assert results.bid["Ben"] == 20
    assert [number_in(phone("[data-bar=value] b")) for phone in phones] == [value, value]
    assert number_in(ada(".outcome b")) == pytest.approx(value - 750)
    expect(ben(".result .notes")).to_contain_text(f"It was worth {value:g}.")
    inspect(ben, "common")

    hall.go("curse")
    expect(hall(".curse h3")).to_have_text(f"The winner lost {-winner.profit:g}")
    story = [winner.value, results.signal.mean(), winner.signal, winner.price]
    assert list(map(float, hall(".curse-steps b").all_inner_texts())) == pytest.approx(story, abs=0.51)
    hall.click("reveal")
    expect(hall(".curse .in-theory")).to_contain_text("In equilibrium a winner makes +")
    hall("[name=language]").select_option("de")
    expect(hall(".curse h3")).to_contain_text("verloren")
    hall.notebook.set_theme("dark")
    assert not problems(hall, "curse", ["laptop", "panel", "slim", "sideways"])
    go_on(hall, "Abschließen")
    hall("[data-stage=over][data-screen=curse]").wait_for()
    party.host("show-leaders", on=True)
    expect(ada("[data-total=place]")).to_have_text("12 of 12")
