"""Every phase of an experiment and of the lecture view fits, from a phone to a laptop."""

from playwright.sync_api import expect

from tests.browser.checks import SIZES, misfits
from tests.browser.experiments import Student

EXPERIMENT = """
import modernart_widget as ma
from modernart_widget import lab
parts = ['first-price', 'all-pay', 'once-around', 'posted-price', {'format': 'english', 'seconds': 600}]
ma.Experiment(parts, lab.PrivateValues(5), rounds=1, price=25, save_to='kurs')"""


def tour(notebook):
    """Yields the name of each phase while it is on screen."""
    student = Student(notebook)
    yield "name"
    student.find("input[name=name]").fill("Maximiliane von Hohenberg-Lichtenstein")
    student.click("sign-in")
    student.until("rules")
    yield "rules"
    for part in ("envelope", "pot", "paddle", "tag", "dial"):
        student.go_on("bid")
        yield part
        student.click("buy" if part == "tag" else "pass")
        student.until("result")
        if part in ("envelope", "tag"):
            yield f"{part}-result"
        student.go_on("debrief" if part == "dial" else "rules")
    yield "debrief"
    notebook.set_cell(0, "lab.pool('kurs').live()")
    notebook.run(0)
    student.until("lecture")
    for button in ("reveal", "names"):
        student.click(button)
    expect(student.find(".ranking")).to_contain_text("Maximiliane")
    yield "lecture"


def test_every_phase_fits(plain):
    notebook = plain([EXPERIMENT], locale="de")
    notebook.run(0)
    host = notebook.page.locator(".modernart")
    found = [f"{phase}, {it}" for phase in tour(notebook) for it in misfits(host, SIZES, f"class-{phase}")]
    assert not found, "\n".join(found)
