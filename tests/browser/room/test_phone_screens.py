"""Every screen of a room's page, held to the table's checks of layout and accessibility.

The snapshots come from one real match. They are played to the page, so that a screen that lasts seconds
stands still. Run with SCREENSHOTS=folder to keep a picture of each.
"""

import contextlib
import copy
import random

import pytest

import modernart_widget as ma
from tests.browser.checks import misfits, violations
from tests.browser.harness import hurry
from tests.browser.room.phones import Party, is_asked, is_settling

NAMES = [
    "Maximiliane v. Hohenberg",
    "W" * 24,
    "<b>$x$</b> & =1+1",
    "Αλέξανδρος Παπαδόπουλος",
    "Ada",
    "Ben",
    "Cleo",
]
PLAYBACK = """() => { window.WebSocket = class extends EventTarget {
    constructor() { super(); window.line = this; this.beat = setInterval(() => this.play({}), 1000) }
    play(frame) {
        this.dispatchEvent(new MessageEvent('message', {data: JSON.stringify({now: 0, ...frame})})) }
    drop(code) { this.dispatchEvent(new CloseEvent('close', {code})) }
    send(text) { this.play({reply: {reply: JSON.parse(text).id, refused: window.refusal}}) }
    close() { clearInterval(this.beat) } } }"""


@pytest.fixture(scope="module")
def recorded(browser, tmp_path_factory):
    """The room, and a snapshot of each moment of a match at two tables of five."""
    with contextlib.closing(Party(browser, tmp_path_factory.mktemp("phone") / "Auctions, week 3")) as party:
        me, *_ = everybody = [party.device(name) for name in NAMES]
        seen, rng = {"lobby": me.refresh() | {"count": 300}}, random.Random(1)
        rules = ma.Rules(rounds=2)
        party.room.game(
            rules=rules, seats=5, same_deal=True, seed=1, pace=0, move_time=600, hints=True
        ).start()
        late = party.device("Zoe")
        seen |= {"entrance": party.device().snapshot, "late": late.snapshot}
        number = me.refresh()["me"]["table"]
        late.do("watch", table=number)
        party.play(everybody, lambda snapshot: snapshot["match"]["stage"] == "over", rng)
        me.take_turn()
        seen["result"] = me.refresh()
        late.refresh()

        def first(device, condition):
            snapshots = (frame.get("snapshot") for frame in device.frames)
            return next(it for it in snapshots if it and it["table"] and condition(it))

        def is_offering(snapshot):
            board = snapshot["table"]["snapshot"]["board"]
            return board["decision"] == "offer" and board["toAct"] == [board["seat"]]

        seen |= {
            "open": first(me, is_asked("open")),
            "offer": first(me, is_offering),
            "settlement": first(me, is_settling),
            "watching": first(late, lambda it: it["table"]["snapshot"]["board"]["lot"]),
        }
        yield party, seen


def with_people(snapshot, own=None, others=None):
    """The same table, with other facts about this person and the others."""
    snapshot = copy.deepcopy(snapshot)
    for person in snapshot["table"]["people"]:
        person.update((own if person["seat"] == snapshot["me"]["seat"] else others) or {})
    return snapshot


def tour(phone, seen):
    """Yields the name of each screen while it shows."""

    def show(snapshot, selector):
        phone.page.evaluate("snapshot => line.play({snapshot})", snapshot)
        phone(selector).first.wait_for()

    show(seen["entrance"], "input")
    phone.page.evaluate("refusal = {key: 'room.refused.name-taken'}")
    phone.ask_to_join(NAMES[1])
    phone.button("claim").wait_for()
    yield "name-taken"
    phone("input").fill("")
    show(seen["entrance"] | {"locked": True, "parted": "removed"}, "[data-locked]")
    yield "locked"
    show(seen["entrance"] | {"claim": {"name": NAMES[0], "number": "4711"}}, ".claim-number")
    yield "claim"
    show(seen["lobby"], ".guests")
    yield "lobby"
    show(seen["late"], "[data-name=take-seat]")
    yield "late"
    show(with_people(seen["watching"], others={"away": True, "left": 20}), "[data-banner=warning]")
    yield "watching"
    show(with_people(seen["open"], own={"left": 9}, others={"stoodIn": True}), "[data-banner=hurry]")
    yield "hurry"
    phone.click("menu")
    yield "menu"
    phone.click("close")
    show(with_people(seen["open"], own={"misses": 1}), "[data-banner=missed]")
    yield "missed"
    show(with_people(seen["offer"], own={"stoodIn": True}), "[data-banner=stood-in]")
    yield "stood-in"
    settlement = copy.deepcopy(seen["settlement"])
    reading, own = settlement["table"]["reading"], settlement["me"]["seat"]
    reading["left"] = 12
    show(settlement, "[data-banner=reading]")
    yield "settlement"
    reading["seats"] = [seat for seat in range(5) if seat != own]
    show(settlement, ".readers")
    yield "readers"
    show(seen["result"], "[data-name=download]")
    yield "result"
    phone.click("standings")
    yield "standings"
    phone.page.evaluate("line.drop(4001)")
    phone.dialog("tabs").wait_for()
    yield "outage"


@pytest.mark.parametrize(
    ("theme", "locale", "sizes"),
    [("light", "en", ["phone", "laptop"]), ("dark", "de", ["phone", "sideways"])],
)
def test_every_screen_is_accessible_and_fits(recorded, theme, locale, sizes):
    party, seen = recorded
    phone, problems = party.phone(locale=locale, color_scheme=theme), []
    phone.page.add_init_script(f"({PLAYBACK})()")
    phone.page.reload()
    hurry(phone.page)
    phone(f".frame[lang={locale}]").wait_for()
    assert phone.host.get_attribute("data-theme") == theme
    for screen in tour(phone, seen):
        found = violations(phone.page) + misfits(phone.host, sizes, f"phone-{locale}-{screen}")
        may_scroll = phone(".foyer").count()
        problems += [f"{screen}: {it}" for it in found if not (may_scroll and it.endswith("px high"))]
    assert not problems, "\n".join(problems)
