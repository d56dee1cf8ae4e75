import re
import time

from playwright.sync_api import expect

from modernart_widget.engine.cards import CARDS
from tests.browser.player import open_table, replace_table, value

CARD_ID = re.compile(r"[a-z-]+-(?:open|once-around|sealed|fixed-price|double)-\d")
OPEN_AUCTION = "ma.ModernArt(['Ada', upto({}), upto(0)], game=holding('yoko-open-1'), pace=0, countdown={})"


def frames(notebook):
    return [f.decode(errors="replace") if isinstance(f, bytes) else f for f in notebook.received]


def test_a_whole_game_is_played_by_clicking_and_no_secret_reaches_the_browser(lab):
    notebook, player = open_table(lab, "ma.ModernArt(seed=918_273_645, pace=0, countdown=None)")
    met, checked, cards_sent = [], 0, set()
    while not met or player.wait_for_turn() != "over":
        # What is still unseen now must not have been in any message so far.
        received = frames(notebook)
        cards_sent |= {card for frame in received[checked:] for card in CARD_ID.findall(frame)}
        unseen = value(notebook, "' '.join(str(card._index) for card in table.game.view(0).unseen)")
        assert not cards_sent & {CARDS[int(index)].id for index in unseen.split()}
        checked = len(received)
        met.append(player.take_turn())
    assert set(met) == {"offer", "open", "once-around", "sealed", "fixed-price", "double", "settlement"}
    assert (met.count("settlement"), len(cards_sent) > 30) == (4, True)
    assert not any("918273645" in frame for frame in frames(notebook))

    balances = sorted(value(notebook, "table.game.balances"), reverse=True)
    expect(player(".wealth")).to_have_text([f"{money:,}" for money in balances])
    player.click("same-deal")
    player.wait_for_phase("offer")
    assert value(notebook, "table.game.hands == ma.Game(5, seed=918_273_645).hands")
    assert (notebook.page.errors, notebook.page.outside) == ([], [])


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


def test_a_double_click_does_not_answer_the_next_question(plain):
    notebook, player = open_table(plain, "ma.ModernArt(NAMES[:3], game=holding('yoko-once-around-1'))")
    notebook.py("table.play(ma.Offer('yoko-once-around-1'))")
    mouse, start = notebook.page.context.new_cdp_session(notebook.page), time.time()

    def click_pass(count, at):
        """The click carries its own time, so that a slow machine cannot pull a double click apart."""
        player.button("pass").hover()
        box = player.button("pass").bounding_box()
        click = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "button": "left"}
        for half in ("mousePressed", "mouseReleased"):
            event = {**click, "type": half, "clickCount": count, "timestamp": start + at}
            mouse.send("Input.dispatchMouseEvent", event)

    player.answering(lambda: click_pass(1, at=0))
    click_pass(2, at=0.15)
    assert value(notebook, "table.move_count") == 2
    player.answering(lambda: click_pass(3, at=0.6))
    assert value(notebook, "table.move_count") == 3


def test_the_once_around_arrow_turns_the_way_the_bidding_goes(plain):
    code = "ma.ModernArt(NAMES[:3], game=holding('yoko-once-around-1', rules={!r}))"
    notebook, player = open_table(plain, "ma.ModernArt(seed=1)")
    for edition, first_bidder, handedness in (("classic", 1, 1), ("blitz", 2, -1)):
        player = replace_table(notebook, code.format(edition))
        notebook.py("table.play(ma.Offer('yoko-once-around-1'))")
        player.wait_for_phase("once-around")
        arrows = player(".heading path, .easel .badge path")
        assert arrows.evaluate_all("all => all.map(it => Math.sign(it.getCTM().a))") == [handedness] * 2
        assert value(notebook, "table.game.to_act") == [first_bidder]


def test_people_share_a_screen_from_the_set_up_screen(plain):
    notebook, player = open_table(plain, "ma.ModernArt(pace=0, countdown=None)")
    player.click("menu")
    player.click("setup")
    player("select[name=seats]").select_option("3")
    for seat, name in enumerate(["Ada", "<b>Ben</b>", "Cleo"]):
        player("input[name=name]").nth(seat).fill(name)
        player("select[name=player]").nth(seat).select_option("person")
    player("select[name=edition]").select_option("classic")
    player.click("start")
    expect(player(".curtain")).to_contain_text("Pass the screen to Ada")
    expect(player(".seat .name")).to_have_text(["Ada", "<b>Ben</b>", "Cleo"])

    position = "ma.Game(NAMES[:3], hands=[['yoko-open-1'], ['yoko-sealed-1'], ['yoko-open-2']], seed=1)"
    player = replace_table(notebook, f"ma.ModernArt(NAMES[:3], game={position}, countdown=None)")
    player.answer("lift")
    player.play_card("yoko-open-1")
    expect(player(".hand, .money")).to_have_count(0)
    player.type_amount("500")
    player(".paddle[data-seat='1'] [data-name=bid]").click()
    expect(player(".problem")).to_have_text("Ben cannot pay that much.")
    player.type_amount("8")
    player(".paddle[data-seat='1'] [data-name=bid]").click()
    expect(player(".figure")).to_have_text("8,000")
    for seat in (0, 2):
        player(f".paddle[data-seat='{seat}'] [data-name=out]").click()
    expect(player(".result")).to_have_text("Ben buys Yoko for 8,000.Paid to Ada.")

    player.answer("lift")
    player.play_card("yoko-sealed-1")
    for amount in ("37", "41"):
        player.type_amount(amount)
        player.answer("bid")
        notebook.received.clear()
        player.answer("lift")
        assert any("fist" in frame for frame in frames(notebook))
        assert not any(re.search(r"[: ](37|41)000\b", frame) for frame in frames(notebook))
    player.answer("pass")
    expect(player(".token")).to_have_text(["empty", "41,000", "37,000"])

    player.answer("lift")
    player.play_card("yoko-open-2")
    player.click("shouting")
    player("select[name=bidder]").select_option("Ben")
    player.type_amount("15")
    player.answer("hammer")
    assert value(notebook, "table.game.balances") == [67_000, 118_000, 115_000]


def test_a_table_of_bots_can_be_watched_and_paused(plain):
    notebook, player = open_table(plain, "ma.ModernArt([Dealer] * 5, seed=1)")
    player(".easel .card").first.wait_for()
    player.click("pause")
    expect(player(".status")).to_contain_text("Paused")
    assert value(notebook, "table._host.live.timer.running") is False
    player("select[name=speed]").select_option("At once")
    player.click("pause")
    player.wait_for_phase("settlement")


def test_the_guide_explains_each_auction_and_the_first_settlement_once(plain):
    notebook, player = open_table(
        plain, "ma.ModernArt(['Ada', InOrder, InOrder], game=every_auction(), pace=0, countdown=None)"
    )
    player.click("guide")
    player("[data-dialog=guide-aim]").wait_for()
    lessons = []
    while "guide-payout" not in lessons:
        player.wait_for_turn()
        if player(".dialog").count():
            lessons.append(player(".dialog").get_attribute("data-dialog"))
            player.click("read")
        else:
            player.take_turn()
    topics = [lesson.removeprefix("guide-") for lesson in lessons]
    assert (topics[:3], topics[-3:]) == (["aim", "value", "turn"], ["end", "rank", "payout"])
    assert sorted(topics[3:-3]) == ["double", "fixed-price", "once-around", "open", "sealed"]

    player = replace_table(notebook, "ma.ModernArt(rules=ma.Rules('classic', split_double=True, rounds=2))")
    player.click("rules")
    for words in ("auctioneer's left, each", "shares the price", "after 2 rounds"):
        expect(player(".sheet")).to_contain_text(words)


def test_the_language_follows_the_browser_until_it_is_chosen(plain):
    notebook, player = open_table(plain, OPEN_AUCTION.format(0, None), locale="de-AT")
    expect(player(".money")).to_have_text("100.000")
    player.play_card("yoko-open-1")
    player.type_amount("200")
    expect(player(".problem")).to_have_text("Das ist mehr als deine 100.000.")
    player.click("menu")
    player("select[name=language]").select_option("English")
    expect(player(".money")).to_have_text("100,000")
    notebook.py("table.language = 'de'")
    expect(player(".heading h3")).to_have_text("Kreuz und quer")
