"""A rule of the instructor's own can be learnt from the screen, and fits it."""

from playwright.sync_api import expect

from tests.browser.checks import misfits, photograph, violations
from tests.browser.experiments import Student

SIZES = ["laptop", "panel", "slim", "sideways"]
NAME = "<i>Slots</i> for $1 & $2, with a rebate for the best loser"
EXPERIMENT = f'''
import modernart_widget as ma
from modernart_widget import lab

def slots(bids):
    """Each winner pays the <b>next</b> bid for each $click$.
    The best loser is paid a tenth of the top bid."""
    return [200 * bids[1], 100 * bids[2], -bids[0] / 10]

third = lab.Sealed(lambda bids: [bids[2]], name="third-price")
rivals = [lambda v, bid=bid: bid for bid in (20, 40, 30, 1, 2, 3, 4, 5, 6, 7, 8)]
crowd = {{"market": lab.CommonValue(12, low=1, high=100), "robots": rivals}}
own = lab.Sealed(slots, prizes=[200, 100], name={NAME!r})
ma.Experiment([third, {{"format": own, **crowd}}], rounds=2, name="Ada", save_to="kurs")'''


def cells(student, row):
    return student.find(f".awards {row} > *")


def bid(student, amount):
    student.type_amount(amount)
    student.click("bid")
    student.stand_by_it()
    student.until("result")


def tour(notebook):
    """Yields the name of each screen while it is shown."""
    student = Student(notebook)
    expect(cells(student, "tbody tr:first-child")).to_have_text(["1.", "87.0", "painting", "42.0"])
    yield "rules"
    student.click("example")
    expect(cells(student, "tbody tr:first-child")).to_have_text(["1.", "58.0", "painting", "13.0"])
    student.go_on("bid")
    yield "bid"
    bid(student, 500)
    yield "result"
    student.go_on("bid")
    student.click("pass")
    student.until("result")
    student.go_on("rules")
    expect(student.find(".brand")).to_have_text(f"{NAME[:19]}…")
    expect(student.find(".description")).to_contain_text("the <b>next</b> bid for each $click$. The best")
    yield "slots-rules"
    student.go_on("bid")
    student.click("rule")
    expect(student.host.locator(".description")).to_be_visible()
    expect(student.host.get_by_role("dialog")).to_contain_text(NAME)
    yield "slots-help"
    notebook.page.keyboard.press("Escape")
    yield "slots-bid"
    bid(student, 25)
    expect(cells(student, "[data-own=true]")).to_have_text(["3. You", "25.0", "–", "is paid 4.0"])
    student.go_on("bid")
    bid(student, 35)
    expect(cells(student, "[data-own=true]")).to_have_text(["2. You", "35.0", "100", "3,000.0"])
    expect(student.find(".result .notes")).to_contain_text("× the prize 100 − your payment 3,000.0 =")
    yield "slots-result"
    student.go_on("debrief")
    expect(student.find(".key")).to_contain_text("approximate equilibrium")
    yield "debrief"
    student.click("part-2")
    yield "slots-debrief"
    notebook.set_cell(0, "lab.pool('kurs').live()")
    notebook.run(0)
    student.until("lecture")
    student.click("reveal")
    expect(student.find("select[name=group]")).to_contain_text(NAME)
    expect(student.find(".key")).to_contain_text("approximate equilibrium")
    yield "lecture"


def test_every_screen_of_a_rule_says_what_it_should_and_fits(plain):
    notebook = plain([EXPERIMENT])
    notebook.run(0)
    host, found = notebook.page.locator(".modernart"), []
    for screen in tour(notebook):
        found += [f"{screen}, {it}" for it in misfits(host, SIZES, f"own-{screen}")]
        if screen in ("slots-rules", "slots-result"):
            notebook.set_theme("dark")
            found += violations(notebook.page)
            photograph(host, f"own-{screen}-dark")
            notebook.set_theme("light")
    assert not found, "\n".join(map(str, found))
