"""A student who plays alone is asked about an amount that is far from their value."""

from playwright.sync_api import expect

from tests.browser.checks import violations
from tests.browser.experiments import Student
from tests.browser.player import value

EXPERIMENT = """import modernart_widget as ma
e = ma.Experiment(['first-price', 'dutch'], rounds=1, name='Ada', save_to=None)
e"""


def test_a_far_bid_or_limit_goes_in_only_once_it_is_confirmed(plain):
    notebook = plain([EXPERIMENT])
    notebook.run(0)
    student = Student(notebook)
    question = student.find("[data-dialog=doubt]")
    student.go_on("bid")
    student.type_amount(655)
    notebook.page.keyboard.press("Enter")
    expect(question).to_contain_text("Do you mean 655?")
    assert violations(notebook.page) == []
    student.click("change")
    expect(student.find("input[name=amount]")).to_be_focused()
    student.type_amount(656)
    student.click("bid")
    student.click("confirm")
    student.until("result")

    student.go_on("rules")
    student.go_on("bid")
    student.type_amount(0)
    student.click("run")
    expect(student.find(".complaint")).to_contain_text("Bid at least")
    student.type_amount(655)
    student.click("run")
    student.click("confirm")
    student.see_the_clock_out()
    assert value(notebook, "e.results.bid.tolist()") == [656, 100]
