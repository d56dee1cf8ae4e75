from playwright.sync_api import expect

from tests.browser.experiments import Student
from tests.browser.player import open_table, replace_table, value

FOCUS = """host => { const it = host.shadowRoot.activeElement;
    return it && {name: it.dataset.name ?? it.className, ring: getComputedStyle(it).outlineStyle} }"""


def test_a_whole_game_is_played_with_the_keyboard_alone(lab):
    code = "ma.ModernArt(['Ada', Dealer, Dealer], seed=2, pace=0, countdown=None)"
    notebook, player = open_table(lab, code, "# a cell that no key may delete")
    press = player.keys
    notebook.page.locator(".jp-Cell").first.focus()
    for _ in range(40):
        if player(".hand button:focus").count():
            break
        press("Tab")
    while (phase := player.wait_for_turn()) != "over":
        assert player.host.evaluate(FOCUS)["ring"] == "solid"
        if player(".hand [data-playable=true]").count():
            if not player(".hand button:focus").count():
                press("c")
            player.answering(lambda: press("Enter", "b"))
        elif phase in ("sealed", "fixed-price") and player("input[name=amount]").count():
            player.answering(lambda: press("2", "Enter"))
        else:
            player.answering(lambda phase=phase: press("b" if phase == "settlement" else "p"))
    assert value(notebook, "2000 in [move[-1] for move in table.game.to_dict()['moves'] if move[0] == 0]")

    # JupyterLab would add, cut and delete cells with these.
    cells = notebook.json()["cells"]
    press("a", "b", "x", "d", "d", "1")
    assert notebook.json()["cells"] == cells

    press("?")
    expect(player(".keys")).to_contain_text("go back to the notebook")
    press("Escape")
    expect(player(".dialog")).to_have_count(0)
    press("Escape")
    assert player.host.evaluate(FOCUS) is None
    press("b")
    expect(notebook.page.locator(".jp-Notebook .jp-Cell")).to_have_count(3)


def test_a_screen_reader_hears_the_news_once_and_motion_can_be_reduced(plain):
    players = "['Ada', upto(9_000), upto(20_000)]"
    code = f"ma.ModernArt({players}, game=holding('yoko-open-1'), pace=0, countdown=None)"
    notebook, player = open_table(plain, code, reduced_motion="reduce")
    expect(player(".announcer")).to_have_text("Round 1 begins. Your turn: offer a painting")
    player.record_motion()
    player.play_card("yoko-open-1")
    bid = value(notebook, "table.view.high_bid")
    assert value(notebook, "table.move_count") > 4
    expect(player(".announcer")).to_have_text(
        f"You offer Yoko (Open auction). Cleo bids {bid:,}. Your move: bid or pass"
    )
    player.answer("pass")
    expect(player(".announcer")).to_contain_text(f"Cleo buys Yoko for {bid:,}. Paid to you.")
    assert notebook.page.evaluate("moved") == []

    notebook.page.emulate_media(reduced_motion="no-preference")
    replace_table(notebook, code).play_card("yoko-open-1")
    notebook.page.wait_for_function("moved.length > 0")


def test_the_notebook_is_saved_by_its_key_while_a_widget_has_the_focus(lab):
    experiment = "ma.Experiment('first-price', save_to=None)"
    notebook, player = open_table(lab, "ma.ModernArt(seed=1, pace=3600)", experiment)
    notebook.run(1)
    for index, (inside, name) in enumerate(
        [(player.button("menu"), "one"), (Student(notebook, 1).find("input"), "two")]
    ):
        notebook.set_cell(index, f"# {name}")
        notebook.page.wait_for_function("nbPanel.model.dirty")
        inside.focus()
        notebook.page.keyboard.press("ControlOrMeta+s")
        notebook.page.wait_for_function("!nbPanel.model.dirty")
        assert f"# {name}" in notebook.path.read_text()
        expect(inside).to_be_focused()
    assert value(notebook, "table.paused") is False
