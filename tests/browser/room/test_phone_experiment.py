"""Students bid against each other from their phones."""

import csv

from playwright.sync_api import expect

from modernart_widget import lab
from tests.browser.checks import misfits
from tests.browser.hands import Enter, Finger
from tests.browser.room.bidding import go_on, hand_in, inspect, number_in, reach, steer, write

PATIENT = {"rounds": 1, "bid_time": 600}


def column(live, name):
    return live.results.groupby("name")[name].agg(list).to_dict()


def test_a_sealed_experiment_with_a_slip_a_reload_an_absence_and_a_latecomer(party):
    ada, ben = party.phone("Ada"), party.phone("Ben", locale="de", color_scheme="dark")
    live = party.room.experiment(
        "first-price", lab.PrivateValues(3), robots=lambda v: 30, rounds=2, bid_time=600
    )
    expect(ada(".foyer")).to_contain_text("The experiment begins")
    live.start()
    expect(ada(".rules")).to_contain_text("You bid in a group of 3, which is drawn anew each round.")
    inspect(ben, "rules")
    ada.click("next")
    expect(ada(".awaiting")).to_have_text("Waiting for the others")
    go_on([ben], "bid")
    expect(ada.page).to_have_title("● Your move · Modern Art · week-3")
    expect(ada("input[name=amount]")).to_be_focused()
    value = number_in(ada(".secret b"))

    write(ada, 655)
    enter = Enter(ada.page)
    enter.press(enter.press() + 0.1)
    expect(ada.dialog("doubt")).to_contain_text("Do you mean 655?")
    inspect(ada, "doubt")
    ada.click("change")
    finger = Finger(ada.page).aim(ada.button("bid"))
    tapped = finger.press()
    ada.dialog("doubt").wait_for()
    finger.press(tapped + 0.1)
    ada.click("change")
    hand_in(ada, 20.5)
    expect(ada(".pending")).to_contain_text("Your bid is sealed")
    ada.page.reload()
    expect(ada(".pending .envelope b")).to_have_text("20.5")
    assert number_in(ada(".secret b")) == value
    expect(ada.page).to_have_title("Modern Art · week-3")

    cleo = party.phone("Cleo")
    expect(cleo(".lobby h2")).to_have_text("You join in the next round")
    steer(party, "close")
    expect(ben(".result h3")).to_have_text("Diese Runde lief ohne dich")
    expect(ben(".stamp")).to_have_text("Verkauft")
    expect(ben(".ledger tbody")).to_contain_text("gefehlt")
    inspect(ben, "absent")
    expect(ada(".announcer")).to_contain_text("gets it for 30. You pay nothing")

    ada.click("next")
    phones = [ada, ben, cleo]
    reach(phones, "bid")
    for phone, amount in zip(phones, (41, "40,5", 7), strict=True):
        hand_in(phone, amount)
    expect(ada(".result h3")).to_have_text("It is yours for 41")
    expect(ada("[data-bar=rival] b")).to_have_text("40.5")
    assert "Ben" not in ada.frame.inner_text()
    go_on(phones, "debrief")
    expect(ada(".plot .curve")).to_have_count(1)
    expect(ben(".ledger tbody tr:first-child td:nth-child(4)")).to_have_text("–")
    expect(ben(".ledger tbody tr:last-child td:nth-child(4)")).to_contain_text(",")
    assert column(live, "absent") == {"Ada": [False, False], "Ben": [True, False], "Cleo": [False]}
    with ada.page.expect_download() as download:
        ada.click("download")
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert [(row["name"], float(row["bid"])) for row in rows] == [("Ada", 20.5), ("Ada", 41)]

    party.room.experiment("discriminatory", lab.PrivateValues(3, demand=10), units=12, **PATIENT).start()
    steer(party, "close")
    expect(ben("input[name=amount]")).to_have_count(10)
    assert misfits(ben.host, ["phone", "sideways"], "phone-experiment-ten-fields") == []


def hold(live, phones):
    """Pauses a running clock, so that no slow machine can miss its price. Returns that."""
    live.paused = True
    for phone in phones:
        phone("[data-clock=paused]").wait_for()
    (price,) = {number_in(phone("[data-price]")) for phone in phones}
    return price


def test_a_clock_runs_on_every_phone_and_is_stopped_by_a_press_or_a_limit(party):
    ada, ben, cleo = phones = [party.phone(name) for name in ("Ada", "Ben", "Cleo")]
    terms = {"seconds": 60, "robots": lambda value: 0, **PATIENT}
    live = party.room.experiment(["english", "dutch"], lab.PrivateValues(3), **terms)
    live.start()
    expect(ada(".rules")).to_contain_text("within 0.5 s")
    go_on(phones, "bid")
    hand_in(ben, 1.5, "enter")
    expect(ben(".moment h3")).to_have_text("You will drop out at 1.5.")
    # The second half of a double tap lands on the button that drops out.
    finger = Finger(ada.page).aim(ada.button("enter"))
    tapped = finger.press()
    ada.button("stop").wait_for()
    inspect(ada, "entered")
    cleo.click("enter")
    ada("[data-clock=running]").wait_for()
    finger.press(tapped + 0.1)
    expect(ben(".moment h3")).to_have_text("You dropped out at 1.5")
    expect(ada(".bidders")).to_contain_text("out at 1.5")
    price = hold(live, phones)
    ada.page.reload()
    assert number_in(ada("[data-clock=paused] [data-price]")) == price
    ada.line.stall()
    ada.click("stop")
    assert ada("[data-stopped]").text_content() == f"You dropped out at {price:g}"
    ada.line.mend()
    live.paused = False
    expect(cleo(".result h3")).to_have_text(f"It is yours for {price:g}")

    go_on(phones, "rules")
    go_on(phones, "bid")
    hand_in(ben, 0.5, "enter")
    expect(ben(".moment h3")).to_have_text("You will buy at 0.5.")
    hand_in(ben, 93.5, "limit")
    expect(ben(".moment h3")).to_have_text("You will buy at 93.5.")
    cleo.click("enter")
    cleo.button("stop").wait_for()
    cleo.line.stall()  # the sale is over long before either end would hang up
    ada.click("enter")
    expect(ben(".result h3")).to_have_text("It is yours for 93.5")
    expect(ada(".result h3")).to_contain_text("gets it for 93.5")
    cleo.line.mend()
    expect(cleo(".result h3")).to_have_text("This round went by without you")
    assert (column(live, "bid")["Ada"][0], column(live, "absent")["Ada"]) == (price, [False, False])
