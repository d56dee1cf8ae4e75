import json

import pytest
from playwright.sync_api import expect

from tests.browser.checks import layout_problems, photograph, set_theme, violations
from tests.browser.experiments import FORMATS, PATIENCE, Student

IMPORTS = "import modernart_widget as ma\nfrom modernart_widget import lab\n"
ROBOTS = "robots=[lambda v: 20, lambda v: 40, lambda v: 30]"
LAPTOP = (930, 540)


def results(notebook, *columns):
    return json.loads(notebook.py(f"print(e.results[{list(columns)}].to_json(orient='values'))"))


def inspect(student, name, *, fits=None):
    """What every phase is held to."""
    assert violations(student.page) == [], name
    assert layout_problems(student.host, 24 if fits else 40) == [], name
    if fits:
        box = student.frame.bounding_box()
        assert (box["width"] <= fits[0], box["height"] <= fits[1]) == (True, True), (name, box)
    photograph(student.frame, f"experiment-{name}")


def test_a_student_plays_every_format_with_the_keyboard_alone(lab):
    call = f"ma.Experiment({FORMATS}, rounds=1, price=25, seconds=2, {ROBOTS}, save_to='keys')"
    notebook = lab([f"{IMPORTS}e = {call}\ne.layout.width = '{LAPTOP[0]}px'\ne"])
    notebook.run_all()
    student, keys = Student(notebook), notebook.page.keyboard
    inspect(student, "name", fits=LAPTOP)
    student.find("input[name=name]").focus()
    keys.type("Adda <b>\n")
    student.until("rules")
    inspect(student, "rules", fits=LAPTOP)
    for format in FORMATS:
        student.press_next("rules", "bid")
        inspect(student, format, fits=LAPTOP)
        if format == "posted-price":
            keys.press("b")
        elif format == "english":
            keys.press("s")
            student.see_the_clock_out()
        else:
            keys.type("50\n")  # for the Dutch clock, that is a limit
            student.see_the_clock_out()
        student.until("result")
        expect(student.find(".announcer")).to_contain_text("It is yours", timeout=PATIENCE)
        if format in ("all-pay", "english"):
            inspect(student, f"{format}-result", fits=LAPTOP)
        student.press_next("result", "debrief" if format == FORMATS[-1] else "rules")
    inspect(student, "debrief", fits=LAPTOP)
    expect(student.find(".plot .curve")).to_have_count(1)

    prices = [50, 40, 50, 50, 25, 40, 50]
    assert results(notebook, "format", "price") == [list(pair) for pair in zip(FORMATS, prices, strict=True)]
    with notebook.page.expect_download() as download:
        student.button("download").press("Enter")
    text = download.value.path().read_text("utf-8")
    assert (text[:6], text.count("\nAdda <b>,")) == ("\ufeffname,", 7)

    notebook.run(0)
    student.until("name")
    student.find("input[name=name]").focus()
    keys.type("adda <B>\n")
    student.until("resume")
    inspect(student, "resume", fits=LAPTOP)
    student.press_next("resume", "debrief")
    assert (len(notebook.json()["cells"]), notebook.page.errors, notebook.page.outside) == (1, [], [])


def test_the_clock_is_fair_whatever_happens_to_the_notebook(lab):
    call = "ma.Experiment('dutch', rounds=3, name='Ada', seconds=60, robots=lambda v: 1, save_to='fair')"
    notebook = lab(
        [f"{IMPORTS}e = {call}\ne", "e", "print('\\n' * 90)"], viewport={"width": 1366, "height": 1500}
    )
    notebook.run_all()
    student, twin = Student(notebook), Student(notebook, 1)
    student.go_on("bid")
    student.run_until_below(100)

    # A busy cell: the click waits for it, and counts at the price on screen.
    gate = notebook.server.root / "gate"
    busy = "import os, time\nwhile not os.path.exists('gate'): time.sleep(0.05)"
    notebook.page.evaluate("code => { nbPanel.sessionContext.session.kernel.requestExecute({code}) }", busy)
    student.find("[data-banner=silent], [data-clock=paused]").first.wait_for()
    seen = student.price
    student.click("stop")
    student.find("[data-banner=silent]").wait_for()
    gate.touch()
    twin.until("result")
    assert results(notebook, "bid", "won") == [[seen, True]]

    student.go_on("bid")
    student.run_until_below(100)
    notebook.page.set_viewport_size({"width": 1366, "height": 600})
    notebook.page.locator(".jp-Cell").last.evaluate("cell => cell.scrollIntoView({block: 'end'})")
    student.until_clock("paused")

    student.run_until_below(student.price)
    notebook.save()
    notebook.reload()
    student = Student(notebook)
    student.until_clock("paused")
    assert 1 < student.price < 100
    signal = student.signal

    notebook.page.evaluate("nbPanel.sessionContext.restartKernel()")
    notebook.ready()
    notebook.run(0)
    student = Student(notebook)
    student.until("rules")
    student.go_on("bid")
    assert (student.signal, results(notebook, "bid")) == (signal, [[seen]])
    assert notebook.page.errors == []


@pytest.fixture
def dark_phone(lab):
    """Opens a notebook in a German browser. The server remembers the theme, so it is set back."""
    opened = []

    def open_notebook(cells):
        opened.append(notebook := lab(cells, locale="de-DE", viewport={"width": 1000, "height": 1300}))
        notebook.run_all()
        notebook.wait(".modernart .frame")
        set_theme(notebook, "dark")
        return notebook

    yield open_notebook
    for notebook in opened:
        set_theme(notebook, "light")


def test_a_german_class_on_narrow_dark_screens_reaches_the_lecture_view(dark_phone):
    parts = "['first-price', {'format': 'english', 'market': lab.CommonValue(6), 'seconds': 60}]"
    call = f"ma.Experiment({parts}, lab.PrivateValues(2), rounds=1, name='Maximiliane ' * 6, save_to='kurs')"
    lecture = "import os\nos.makedirs('kurs', exist_ok=True)\nview = lab.pool('kurs').live()"
    notebook = dark_phone(
        [f"{IMPORTS}e = {call}\ne.layout.width = '380px'\ne", f"{lecture}\nview.layout.width = '380px'\nview"]
    )
    student, projector = Student(notebook), Student(notebook, 1)
    expect(projector.frame).to_contain_text("Noch keine Ergebnisse")
    student.go_on("bid")
    student.type_amount("zwölf")
    student.click("bid")
    expect(student.find(".complaint")).to_have_text("Gib einen Betrag ein, zum Beispiel 12,5.")
    inspect(student, "narrow-bid")
    student.type_amount("12,5")
    student.click("bid")
    student.until("result")
    inspect(student, "narrow-result")
    student.go_on("rules")
    student.go_on("bid")
    student.click("run")
    student.click("help")
    student.until_clock("paused")
    inspect(student, "narrow-help")
    student.click("close")
    inspect(student, "narrow-paused")
    student.click("stop")
    student.until("result")
    student.go_on("debrief")
    student.click("part-2")
    inspect(student, "narrow-debrief")
    assert results(notebook, "bid")[0] == [12.5]

    projector.frame.scroll_into_view_if_needed()
    expect(projector.find(".plot .dot")).to_have_count(1, timeout=PATIENCE)
    notebook.py("open('kurs/zweite.csv', 'w').write('kaputt')")
    projector.find("[data-note=problems]").wait_for()
    expect(projector.find(".plot .curve")).to_have_count(0)
    assert "Maximiliane" not in projector.frame.inner_html()
    projector.click("reveal")
    projector.click("names")
    expect(projector.find(".ranking")).to_contain_text("Maximiliane", timeout=PATIENCE)
    expect(projector.find(".plot .curve")).to_have_count(1)
    inspect(projector, "narrow-lecture")
    assert notebook.page.errors == []
