"""A view draws only what has changed, and must still show what a new view would."""

from playwright.sync_api import expect

from tests.browser.player import Player, open_table, value

SHOWN = """frame => [...frame.querySelectorAll('.bar, .board')].flatMap(part => [
    part.textContent,
    ...[...part.querySelectorAll('*')].map(element => [element.localName, ...[...element.attributes]
        .map(({name, value}) => `${name}=${value}`)
        .filter(it => !/^(style|title)=$/.test(it)).sort()].join(' '))])"""


def assert_as_new(notebook, player):
    old = notebook.page.query_selector_all(".modernart")[1:]
    notebook.run(1)
    notebook.page.wait_for_function("old => old.every(view => !view.isConnected)", arg=old)
    assert player.frame.evaluate(SHOWN) == Player(notebook.page, 1).frame.evaluate(SHOWN)


def test_a_view_that_has_followed_a_game_shows_what_a_new_one_does(plain):
    notebook, player = open_table(
        plain,
        "ma.ModernArt(seed=5, pace=0, countdown=None)",
        "table",
        viewport={"width": 1366, "height": 1600},
    )
    step = """
game = table.game
seat = game.to_act[-1]
game.play(seat, Dealer().act(game.view(seat)))"""
    notebook.py("table.paused = True")
    for _ in range(25):
        notebook.py(step)
        assert_as_new(notebook, player)
    for change in (
        "table.language = 'de'",
        "table.open_hands = True",
        "table.take_seat(1)",
        "table.seat_bot(0, Dealer)",
        "table.pace = 2",
        "while table.game.round < 2:" + step.replace("\n", "\n    "),
        "table.undo()",
    ):
        notebook.py(change)
        assert_as_new(notebook, player)


def test_the_log_goes_back_to_the_start_once_it_is_scrolled(plain):
    notebook, player = open_table(plain, "table(lambda view: view.round == 4, NAMES)")
    sales = value(notebook, "len(table.game.sales())")
    assert 0 < player(".log [data-kind=sold]").count() < sales
    player(".log").hover()
    notebook.page.mouse.wheel(0, 100)
    expect(player(".log [data-kind=sold]")).to_have_count(sales)
    expect(player(".log li").last).to_have_text("Round 1 begins.")


def test_each_bid_moves_its_paddle_and_the_figure(plain):
    notebook, player = open_table(plain, "table(asked('open'), NAMES)")
    player.record_motion()
    for thousands in (70, 72):
        player.type_amount(str(thousands))
        player.click("bid")
        for part in ("figure", "token amount"):
            notebook.page.wait_for_function("part => moved.includes(part)", arg=f"{part} {thousands},000")
        notebook.py("table.game.play(table.game.to_act[0], ma.Bid(table.view.high_bid + 1_000))")
        expect(player.button("bid")).to_be_enabled()
