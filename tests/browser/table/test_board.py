"""What the board tells a player, and what it keeps back."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import SIZES, layout_problems, settle
from tests.browser.player import open_table, replace_table, value

AGAINST = "ma.ModernArt({}, game=holding({!r}), pace=0, countdown={})"
PLACES = (
    "buttons => buttons.map(it => it.getBoundingClientRect()).map(({x, width}) => [x, width].map(Math.round))"
)


def test_the_leader_is_named_while_the_hammer_is_going_once(plain):
    notebook, player = open_table(plain, AGAINST.format("['Ada', upto(9_000), upto(0)]", "yoko-open-1", 900))
    player.play_card("yoko-open-1")
    player(".countdown").wait_for()
    notebook.py("table._clock.advance(300.1)")
    expect(player(".call")).to_have_text("Going once…")
    expect(player(".leader")).to_have_text("Ben leads")
    expect(player(".leader")).to_be_visible()


def test_opened_fists_stay_in_the_log(plain):
    players = "['Ada', upto(9_000), upto(0)]"
    notebook, player = open_table(plain, AGAINST.format(players, "yoko-sealed-1", None))
    player.play_card("yoko-sealed-1")
    player.type_amount("4")
    player.answer("bid")
    player.wait_for_turn()
    assert value(notebook, "len(table.view.lot)") > 0
    expect(player(".log .fists").last).to_have_text("Fists: Ben 9,000 · Ada 4,000 · Cleo empty")


def test_a_rounds_first_card_promises_no_price(plain):
    notebook, player = open_table(plain, AGAINST.format("['Ada', upto(0), upto(0)]", "yoko-open-1", None))
    player.play_card("yoko-open-1")
    expect(player(".worth p")).to_have_text("Pays by final rank:")
    expect(player(".worth li")).to_have_text(["1 30,000", "2 20,000", "3 10,000", "else 0"])
    expect(player(".tableau .pays td")).to_have_text(["0–30k"] * 5)
    expect(player(".worth [aria-current=true], .tile.likely")).to_have_count(0)

    leads = "lambda v: v.round == 1 and v.decision == 'bid' and v.played[v.lot[0].artist] == 4"
    player = replace_table(notebook, f"table({leads}, NAMES)")
    expect(player(".worth p")).to_contain_text("Now rank 1.")
    expect(player(".tableau .pays")).to_contain_text("30,000")


@pytest.mark.parametrize("people", [1, 3])
def test_the_settlement_says_who_ended_the_round_and_shows_no_cards_of_the_next(plain, people):
    notebook, player = open_table(plain, f"table(can_end_round, NAMES[:3], people={people})")
    if people > 1:
        player.answer("lift")
    player.press(player(".hand button:has(.ends)").first)
    player.answer("play-card")
    who = "Ada" if people > 1 else "you"
    expect(player(".settlement > div > p")).to_contain_text(f", {who} ended the round.")
    expect(player(".paintings thead th:not(:first-child)")).to_have_text(["Cost", "Received", "Profit"])
    assert value(notebook, "table.game.round == len(table.game.tableau) + 1")  # the next has been dealt
    expect(player(".hand, .fan, [data-name=peek]")).to_have_count(0)


def test_the_guide_stays_on_offer_and_a_reload_does_not_start_it_again(lab):
    notebook, player = open_table(lab, AGAINST.format("['Ada', upto(0), upto(0)]", "yoko-sealed-1", None))
    player.play_card("yoko-sealed-1")
    player.answer("pass")
    player.wait_for_turn()
    player.click("guide")
    for topic in ("value", "turn"):
        player.click("read")
        player(f"[data-dialog=guide-{topic}]").wait_for()
    notebook.save()
    notebook.reload()
    expect(player.arrive()(".dialog")).to_have_attribute("data-dialog", "guide-turn")


def test_the_guide_can_be_declined(plain):
    _, player = open_table(plain, "ma.ModernArt(seed=1)")
    look = "it => ['border', 'font', 'background'].map(name => getComputedStyle(it)[name])"
    assert player.button("no-guide").evaluate(look) == player.button("guide").evaluate(look)
    player.click("no-guide")
    expect(player(".note, .dialog")).to_have_count(0)


def test_a_bot_with_paintings_still_shows_its_level_and_its_manner(plain):
    game = "until(lambda v: v.decision and all(v.galleries), NAMES)"
    notebook, player = open_table(plain, f"ma.ModernArt(game={game}, pace=3600)")
    expect(player("button.gallery")).to_have_count(5)
    for width, manner in ((1366, "backs one artist"), (360, "one artist")):
        notebook.page.set_viewport_size({"width": width, "height": 640})
        settle(notebook.page)
        expect(player(":is(.role, .level):visible").filter(has_text="Normal")).to_have_count(4)
        expect(player(".seat").get_by_text(manner, exact=True)).to_be_visible()


def test_a_long_name_is_cut_short_and_never_broken(plain):
    _, player = open_table(plain, "table(asked('sealed'), LONG_NAMES)")
    assert layout_problems(player.host) == []
    player(".log").evaluate("log => log.style.wordBreak = 'break-all'")
    assert any("is broken" in it for it in layout_problems(player.host))


def test_no_button_of_an_open_auction_moves_when_a_label_changes(plain):
    table = AGAINST.format("{}", "yoko-open-1", None)
    table += "; table.pace = 3600; table.game.play(0, ma.Offer('yoko-open-1'))"
    notebook, player = open_table(plain, table.format("['Ada', upto(0), upto(0)]"), locale="de")

    def places():
        found = []
        for width, height, _ in map(SIZES.get, ("laptop", "window", "slim", "sideways")):
            notebook.page.set_viewport_size({"width": width, "height": height})
            settle(notebook.page)
            found.append(player(".controls .button").evaluate_all(PLACES))
        return found

    first = places()
    player.type_amount("100")
    assert places() == first
    for button, then in (("proxy", "[data-name=stop-proxy]"), ("out", "[data-name=out][aria-pressed=true]")):
        player.click(button)
        player(then).wait_for()
        assert places() == first, button

    player = replace_table(notebook, table.format("NAMES[:3]"))
    for controls in ("bid", "hammer"):
        player.button(controls).wait_for()
        player.type_amount("1")
        first = places()
        player.type_amount("100")
        assert places() == first, controls
        player.click("shouting")
