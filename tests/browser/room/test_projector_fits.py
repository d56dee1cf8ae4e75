"""Every screen of the host's widget, held to the table's checks of layout and accessibility."""

import contextlib

import pytest
from playwright.sync_api import expect

import modernart_widget as ma
from tests.browser.checks import SIZES, layout_problems, misfits, photograph, violations
from tests.browser.room.projecting import UNATTENDED, Hall, names

LAN = {
    "reach": "lan",
    "link": "http://192.168.178.23:8765/abc-def-ghj",
    "others": ["http://10.8.0.114:8765/abc-def-ghj"],
}
HUB = {"reach": "hub", "link": "https://jupyter.econ.example.edu/user/a.lovelace/modernart/abc-def-ghj"}
NO_HUB = {"notice": {"key": "room.door.hub-off", "facts": {"extension": "modernart_widget.room.hub"}}}


class Inspection:
    def __init__(self, hall, name, sizes):
        self.hall, self.name, self.sizes, self.found = hall, name, sizes, []

    def __call__(self, screen, then=None, quick=False):
        """`then` is a button to press afterwards. A `quick` look is at the layout alone."""
        host, name = self.hall.host, f"projector-{self.name}-{screen}"
        found = ([] if quick else violations(host.page)) + misfits(host, self.sizes, name)
        if then:
            self.hall.click(then)
        elif not quick:
            self.hall.click("full-screen")
            host.page.wait_for_function("document.fullscreenElement")
            found += [f"full screen: {it}" for it in layout_problems(host)]
            if host.evaluate("host => host.scrollHeight > host.clientHeight + 1"):
                found.append("full screen: it scrolls")
            photograph(host, f"{name}-full")
            host.page.evaluate("document.exitFullscreen()")
        self.found += [f"{screen}: {it}" for it in found]


class Broken(ma.Bot):
    def choose_limit(self, view):
        raise ZeroDivisionError("no budget")


@pytest.fixture
def opened(browser, tmp_path):
    with contextlib.ExitStack() as stack:

        def open_hall(language, theme, sizes):
            hall = Hall(browser, tmp_path / "Auctions, week 3", language=language)
            stack.enter_context(contextlib.closing(hall)).notebook.set_theme(theme)
            hall.page.set_viewport_size({"width": 1280, "height": 720})
            return hall, Inspection(hall, language, sizes)

        yield open_hall


def test_the_screens_of_three_friends(opened):
    hall, inspect = opened("en", "light", ["panel", "phone"])
    inspect("empty")
    hall.line.door = LAN
    hall.fill(names(3))
    inspect("joining")
    hall.click("setup")
    inspect("setup", then="close")
    hall.room.game().start()
    hall(".board").wait_for()
    inspect("table", then="leave-table")
    inspect("no-prices")
    hall.room.matches[-1].stop()
    hall("[data-stage=over]").wait_for()
    hall.room.game(seats=4, **UNATTENDED | {"bots": Broken()}).start()
    hall.button("faults").wait_for()
    hall("[data-rank='1']").first.wait_for()
    inspect("standings", then="faults")
    inspect("faults", then="close")
    hall.room.close()
    hall.wait_for_screen("closed")
    inspect("closed")
    assert not inspect.found, "\n".join(inspect.found)


def test_the_screens_of_a_class_in_german_and_in_the_dark(opened):
    hall, inspect = opened("de", "dark", ["laptop", "slim", "sideways"])
    hall.line.door = LAN | NO_HUB
    expect(hall(".obstacle")).to_contain_text("modernart_widget.room.hub")
    inspect("no-hub")
    hall.line.door = LAN
    devices = hall.fill(names(52))
    inspect("joining")
    hall.click("advice")
    inspect("advice", then="close")
    hall.click("setup")
    inspect("setup", then="close")
    hall.press(hall(".member").first)
    inspect("member", then="remove")
    inspect("remove", then="cancel")

    hall.room.game(seats=4).start()
    hall.wait_for_screen("tables")
    for device in devices[:9]:
        device.close()
    expect(hall(".absent > span")).to_have_count(9)
    hall.device().do("claim", name=names(52)[-1])
    hall.button("hand-over").wait_for()
    inspect("tables")
    hall.device().do("claim", name="Ben")
    hall.click("claims")
    inspect("claims", then="deny")
    expect(hall(".claims > li")).to_have_count(1)
    hall.click("deny")
    hall.click("pause-all")
    hall.press(hall("[data-table='13']"))
    hall(".board").wait_for()
    inspect("table")
    hall.room.matches[-1].stop()

    hall.room.game(seats=4, same_deal=True, **UNATTENDED).start()
    hall("[data-stage=over] [data-rank='1']").first.wait_for()
    inspect("standings")
    hall.go("prices")
    inspect("prices")
    hall.line.door = HUB
    hall.go("joining")
    inspect("hub")
    assert not inspect.found, "\n".join(inspect.found)


def test_a_crowd_fits_and_every_table_is_in_sight(opened):
    hall, inspect = opened("de", "light", ["laptop"])
    hall.page.set_viewport_size({"width": SIZES["laptop"][0], "height": SIZES["laptop"][1]})
    people = names(600)[::-1]
    hall.fill(people[:1])[0].close()
    for tables, seats in [(6, 5), (12, 5), (36, 3), (75, 4), (200, 3)]:
        hall.fill(people[len(hall.room.players) : tables * seats])
        if tables == 75:
            inspect("300")
        (match := hall.room.game(seats=seats, seed=tables)).start()
        expect(hall(".table-tile")).to_have_count(tables)
        expect(hall(".table-tile").last).to_be_in_viewport(ratio=0.98)
        inspect(f"tables-{tables}", quick=tables not in (12, 75))
        match.stop()
        hall("[data-stage=over]").wait_for()
        hall.go("joining")
    assert not inspect.found, "\n".join(inspect.found)
