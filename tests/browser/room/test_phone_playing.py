"""Joining a room, and what a room adds to a table."""

import re

from playwright.sync_api import expect

import modernart_widget as ma
from tests.browser.room.phones import is_asked, is_over, is_settling

MANAGERS = (
    "[data-name=undo], [data-name=pause], [name=speed], [data-name=save], [data-name=setup], [name=player]"
)

RECORD_BANNERS = """host => { const root = host.shadowRoot; window.banners = {};
    const note = () => root.querySelectorAll('.banner').forEach(
        it => banners[it.dataset.banner] = it.innerText);
    new MutationObserver(note).observe(root, {subtree: true, childList: true, attributes: true}) }"""


def test_a_name_that_is_taken_can_be_claimed_and_names_stay_text(party):
    name = "<img src=x> {name} $&"
    old, new = party.phone(name), party.phone()
    expect(old("h2")).to_have_text(f"Welcome, {name}")
    new.click("join")
    expect(new(".problem")).to_have_text("Type a name first.")
    new.ask_to_join(name)
    expect(new(".problem")).to_contain_text("already has that name")
    new.click("claim")
    party.host("hand-over", number=new(".claim-number").inner_text(), allow=False)
    new("[data-parted=denied]").wait_for()

    party.host("lock", on=True)
    new("[data-locked]").wait_for()
    assert new.button("join").count() == 0
    new.click("claim")
    party.host("hand-over", number=new(".claim-number").inner_text(), allow=True)
    new.shows("lobby")
    old("[data-parted=moved]").wait_for()
    party.host("remove", member=1)
    new("[data-parted=removed]").wait_for()


def test_a_warning_comes_before_a_move_is_made_and_a_bot_stands_in_until_one_is_back(party):
    ada, ben, cleo = party.phone("Ada"), party.phone("Ben"), party.device("Cleo")
    for phone in (ada, ben):
        phone.host.evaluate(RECORD_BANNERS)
    busy = [cleo, party.twin(ben)]
    party.room.game(rules=ma.Rules(auction="sealed"), seed=1, move_time=1.5, pace=600).start()
    seat = party.twin(ada).snapshot["me"]["seat"]

    def is_stood_in(snapshot):
        return snapshot["table"]["people"][seat]["stoodIn"]

    party.play(busy, is_stood_in)
    expect(ada.banner("stood-in")).to_contain_text("A bot is playing for you.")
    expect(ben.seat_of("Ada")).to_have_attribute("data-mark", "stood-in")
    told, others_told = ada.page.evaluate("banners"), ben.page.evaluate("banners")
    assert re.fullmatch(r"Your move! Time runs out in\s+\d s", told["hurry"])
    assert "the table moved for you" in told["missed"]
    assert re.fullmatch(r"The table will move for \w+ in\s+\d s", others_told["warning"])
    assert is_stood_in(cleo.refresh())
    ada.click("back")
    cleo.until(lambda snapshot: not is_stood_in(snapshot))


def test_the_guide_the_menu_a_pause_and_a_settlement_that_waits(party):
    ada, ben = party.phone("Ada"), party.device("Ben")
    match = party.room.game(rules=ma.Rules(rounds=2, auction="sealed"), seed=1, move_time=600, pace=0)
    match.start()
    both = [party.twin(ada), ben]
    party.play(both, is_asked("sealed"))
    ada.click("guide")
    for topic in ("aim", "value", "turn", "sealed"):
        ada.dialog(f"guide-{topic}").wait_for()
        ada.click("end-guide" if topic == "sealed" else "read")
    ada.click("menu")
    assert ada(f"{MANAGERS}, [data-name=hint]").count() == 0
    ada("[name=language]").select_option("de")
    expect(ada.page.locator("html")).to_have_attribute("lang", "de")
    ada.click("rules")
    assert {"B", "P"} <= (keys := set(ada("kbd").all_inner_texts()))
    assert not keys & {"U", "S", "V"}
    ada.click("close")

    match.paused = True
    expect(ada.banner("paused")).to_have_text("Die Spielleitung hat das Spiel angehalten.")
    match.paused = False
    party.play(both, is_settling)
    ada.click("dismiss")
    expect(ada(".readers [role=status]")).to_have_text("Wir warten auf Ben")
    ben.take_turn()
    expect(ada(".round")).to_have_text("Auktion 2 von 2")


def test_a_latecomer_watches_takes_a_seat_and_is_compared_with_those_who_held_the_same_cards(party):
    others = [party.device(name) for name in ("Ben", "Cleo", "Dev", "Emil")]
    rules = ma.Rules(rounds=1, auction="sealed")
    match = party.room.game(rules=rules, seats=3, same_deal=True, seed=1, move_time=600, pace=0)
    match.start()
    ada = party.phone("Ada")
    ada.shows("late")
    ada.press(ada("[data-table='2'] [data-name=watch]"))
    expect(ada(".brand")).to_have_text("Table 2")
    assert ada(".hand, .fan, .money").count() == 0
    ada.click("overview")
    ada.press(ada("[data-table='1'] [data-name=take-seat]"))
    ada(".money").wait_for()

    first = [party.twin(ada), *(device for device in others if device.refresh()["me"]["table"] == 1)]
    party.play(first, is_over)
    ada.click("dismiss")
    ada.click("standings")
    ada.shows("done")
    assert ada.button("download").count() == 0  # it holds the deal that table 2 is playing
    ada.click("watch")
    expect(ada(".brand")).to_have_text("Table 2")
    party.play(others, lambda snapshot: snapshot["match"]["stage"] == "over")
    ada.click("standings")
    ada.shows("over")
    names = [
        "Ada" if name == "Ada" else "Bot at table 2" for name in match.standings.query("seat == 2").player
    ]
    expect(ada("[data-placings=peers] tbody bdi")).to_have_text(names)
    expect(ada(".own-place")).to_have_text(f"You take place {names.index('Ada') + 1} of 2.")
    ada.button("download").wait_for()
    ada.click("own-table")
    expect(ada(".brand")).to_have_text("Table 1")

    party.room.game(seed=2).start()
    ada(".money").wait_for()
    party.room.matches[-1].stop()
    ada.shows("stopped")
