"""One person's controls, against bots."""

from playwright.sync_api import expect

from modernart_widget.engine.cards import CARDS
from tests.browser.player import open_table, replace_table, value, wait_until

OPEN_AUCTION = "ma.ModernArt(['Ada', upto({}), upto(0)], game=holding('yoko-open-1'), pace=0, countdown={})"
SLOW_BOTS = OPEN_AUCTION.format(50_000, None) + "; table.pace = 3600"
URGENT = ".status[data-urgent=true]"

# Notes the pitch of every tone that the page starts.
LISTEN = """window.tones = []; const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) {
        tones.push(this.frequency.value); start.call(this, at) }; 0"""
GAVEL, CHIME = 150, 587


def test_bidding(plain):
    notebook, player = open_table(plain, OPEN_AUCTION.format(9_000, None))
    player.play_card("yoko-open-1")
    for text in ("12", "12k", "12000", "12,000", "12.000"):
        player.type_amount(text)
        expect(player.button("bid")).to_have_text("Bid 12,000")
    for text, message in (
        ("twelve", "Write an amount"),
        ("12500", "steps of 1,000"),
        ("101", "your 100,000"),
    ):
        player.type_amount(text)
        player.click("bid")
        expect(player(".problem")).to_contain_text(message)
    player.type_amount("12")
    player.click("more-5")
    player.click("less")
    player.answer("bid")
    assert value(notebook, "table.game.balances[0]") == 84_000

    # Typing is never wiped, and the button is as it was, after somebody else's bid.
    player = replace_table(notebook, OPEN_AUCTION.format(9_000, None) + "; table.pace = 3600")
    player.play_card("yoko-open-1")
    player.type_amount("2")
    notebook.py("table.game.play(1, ma.Bid(7_000))")
    expect(player(".figure")).to_have_text("7,000")
    notebook.page.keyboard.type("5")
    player.click("proxy")
    expect(player(".prompt")).to_have_text("Bidding for you up to 25,000.")
    player("select[name=speed]").select_option("At once")
    expect(player(".log")).to_contain_text("You buy Yoko for 10,000. Paid to the bank.")

    player = replace_table(notebook, OPEN_AUCTION.format(9_000, 1.5))
    player.frame.evaluate(
        """frame => { window.calls = new Set();
            const note = () => calls.add(frame.querySelector('.call')?.textContent ?? '');
            const changes = {subtree: true, childList: true, characterData: true};
            new MutationObserver(note).observe(frame, changes) }"""
    )
    player.play_card("yoko-open-1")
    expect(player(".log")).to_contain_text("Ben buys Yoko for 3,000. Paid to you.")
    assert notebook.page.evaluate("[...calls].filter(Boolean)") == ["Going once…", "Going twice…"]


def test_a_stepped_amount_follows_again_once_the_bidding_has_passed_it(plain):
    notebook, player = open_table(plain, SLOW_BOTS)
    player.play_card("yoko-open-1")
    player.click("more-5")
    notebook.py("table.game.play(1, ma.Bid(3_000))")
    expect(player.button("bid")).to_have_text("Bid 6,000")
    notebook.py("table.game.play(2, ma.Bid(8_000))")
    expect(player.button("bid")).to_have_text("Bid 9,000")
    expect(player(".problem")).to_be_empty()

    # A typed amount stays, as it may be half of a longer one. That it is too low is said calmly.
    player.type_amount("9")
    notebook.py("table.game.play(1, ma.Bid(12_000))")
    expect(player(".problem:not(.bad)")).to_have_text("The lowest bid now is 13,000.")
    player.click("bid")
    expect(player.button("bid")).to_have_text("Bid 13,000")
    assert value(notebook, "table.view.high_bid") == 12_000


def test_the_bots_let_a_price_stand_while_the_pointer_is_on_the_bid_button(plain):
    notebook, player = open_table(plain, SLOW_BOTS)
    player.play_card("yoko-open-1")
    player.page.mouse.move(0, 0)
    notebook.py("asked = []; table._host.live.give_time = lambda: asked.append(table.view.high_bid)")
    notebook.py("table.game.play(1, ma.Bid(3_000))")
    player.button("bid").hover()
    wait_until(notebook, "asked == [3_000]")
    notebook.py("table.game.play(2, ma.Bid(4_000))")
    wait_until(notebook, "asked == [3_000, 4_000]")


def test_letters_are_shortcuts_after_an_amount_and_bid_for_me_asks_how_far(plain):
    notebook, player = open_table(plain, SLOW_BOTS)
    player.play_card("yoko-open-1")
    expect(player.button("proxy")).to_have_text("Bid for me…")
    player.keys("3", "0", "m")
    expect(player(".prompt")).to_have_text("Bidding for you up to 30,000.")
    player.keys("m")
    notebook.py("table.game.play(1, ma.Bid(3_000))")
    player("input[name=amount]").focus()
    player.answering(lambda: player.keys("3", "0", "k", "p"))
    assert value(notebook, "table.game.to_dict()['moves'][-1]") == [0, "pass"]

    player = replace_table(notebook, SLOW_BOTS)
    player.play_card("yoko-open-1")
    player.click("proxy")
    expect(player(".prompt")).to_have_text("How far should the table bid for you?")
    expect(player("input[name=amount]")).to_be_focused()
    assert value(notebook, "table.move_count") == 1
    player.keys("2", "5", "Enter")
    expect(player(".prompt")).to_have_text("Bidding for you up to 25,000.")
    assert value(notebook, "table.view.high_bid") == 1_000


def test_it_is_not_your_move_while_you_are_out_or_the_table_bids_for_you(plain):
    notebook, player = open_table(plain, SLOW_BOTS)
    player.play_card("yoko-open-1")
    for amount, button, status in (
        (3, "out", "You are out for this lot"),
        (9, "proxy", "The table bids for you"),
    ):
        expect(player(URGENT)).to_have_text("Your move: bid or pass")
        player.type_amount("30")
        player.click(button)
        notebook.py(f"table.game.play(1 if table.view.high_bidder != 1 else 2, ma.Bid({amount}_000))")
        assert 0 in value(notebook, "table.game.to_act")
        expect(player(".status")).to_have_text(status)
        expect(player(URGENT)).to_have_count(0)
        player.click("out" if button == "out" else "stop-proxy")


def test_with_no_card_to_add_a_person_among_bots_need_not_click(plain):
    hands = [["yoko-double-1", *(card.id for card in CARDS if card.artist.value == "krypto")][:8]]
    code = f"ma.ModernArt(['Ada', InOrder, InOrder], game=ma.Game(3, hands={hands}, seed=1), pace=3600)"
    notebook, player = open_table(plain, code)
    player.play_card("yoko-double-1")
    expect(player(".prompt")).to_have_text("You hold no card that matches.")
    expect(player(f"{URGENT}, [data-name=pass]")).to_have_count(0)
    notebook.py("table.pace = 0")
    expect(player(".log")).to_contain_text("You get Yoko for nothing.")


def test_the_countdown_waits_while_the_hint_is_read(plain):
    notebook, player = open_table(plain, OPEN_AUCTION.format(9_000, 600))
    player.play_card("yoko-open-1")
    expect(player(".countdown")).to_have_count(1)
    player.click("hint")
    expect(player(".hint")).to_be_visible()
    expect(player(".countdown")).to_have_count(0)
    notebook.py("table._clock.advance(3600)")
    assert value(notebook, "table.game.to_act") == [0]
    player.click("hint")
    expect(player(".countdown")).to_have_count(1)


def test_sound_is_off_until_switched_on_and_then_has_a_gavel_and_a_chime(plain):
    code = OPEN_AUCTION.format(9_000, None)
    notebook, player = open_table(plain, code)
    page = player.page
    page.evaluate(LISTEN)
    player.play_card("yoko-open-1")
    player.answer("out")
    expect(player(".log")).to_contain_text("Ben buys Yoko")
    player.click("menu")
    assert page.evaluate("tones") == []
    player("input[name=sound]").check()
    page.wait_for_function(f"tones.includes({GAVEL})")

    player = replace_table(notebook, code)
    page.evaluate("tones = []")
    player.play_card("yoko-open-1")
    page.wait_for_function(f"tones.includes({CHIME})")
    player.answer("bid")
    assert page.evaluate(f"[{GAVEL}, {CHIME}].map(pitch => tones.filter(it => it === pitch).length)") == [
        0,
        1,
    ]
    player.answer("out")
    page.wait_for_function(f"tones.includes({GAVEL})")
