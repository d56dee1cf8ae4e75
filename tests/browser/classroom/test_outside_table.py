from playwright.sync_api import expect

from tests.browser.classroom.test_experiment import IMPORTS, inspect
from tests.browser.experiments import Student

TABLE = """import pandas as pd
costs = range(5, 100, 4)
offers = ["no idea", *(18 + 0.8 * cost + cost % 7 for cost in costs[1:])]
table = pd.DataFrame({"cost": costs, "offer": offers})
lab.pool(table, format="first-price", market=lab.PrivateCosts(4)).live()"""


def test_the_lecture_view_shows_a_table_of_offers_and_no_outcome(plain):
    notebook = plain([IMPORTS + TABLE])
    notebook.run_all()
    projector = Student(notebook)
    for button in ("reveal", "match", "names"):
        projector.click(button)
    expect(projector.frame).to_contain_text("row 0 is left out")
    expect(projector.frame).to_contain_text("Lowest cost wins")
    expect(projector.find(".key li")).to_have_text(["Offer", "equilibrium", "offer = cost"])
    expect(projector.frame).not_to_contain_text("Profit")
    inspect(projector, "lecture-table")
    assert notebook.page.errors == []
