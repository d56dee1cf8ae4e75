import re

from playwright.sync_api import expect

from modernart_widget.engine.cards import CARDS
from tests.browser.player import frames, open_table, replace_table, value

CARD_ID = re.compile(r"[a-z-]+-(?:open|once-around|sealed|fixed-price|double)-\d")
OPEN_AUCTION = "ma.ModernArt(['Ada', upto({}), upto(0)], game=holding('yoko-open-1'), pace=0, countdown={})"


def test_a_win_offers_the_next_level_and_a_double_click_climbs_one_rung(plain):
    won = "table(lambda v: len(v.tableau) == 4, NAMES, bot='normal/bold')"
    notebook, player = open_table(plain, won)
    expect(player.button("rung")).to_have_text("Step up: Tricky")
    player.button("rung").dblclick()
    expect(player(":is(.role, .level):visible").filter(has_text="Tricky")).to_have_count(4)
    assert value(notebook, "(table.game.round, table.game.over)") == [1, False]


def test_a_whole_game_is_played_by_clicking_and_no_secret_reaches_the_browser(lab):
    notebook, player = open_table(lab, "ma.ModernArt(seed=918_273_653, pace=0, countdown=None)")
    player.play_card("yoko-double-1")  # so that a double comes up, however the bots play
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
    assert not any("918273653" in frame for frame in frames(notebook))

    balances = sorted(value(notebook, "table.game.balances"), reverse=True)
    expect(player(".wealth")).to_have_text([f"{money:,}" for money in balances])
    player.click("same-deal")
    player.wait_for_phase("offer")
    assert value(notebook, "table.game.hands == ma.Game(5, seed=918_273_653).hands")
    assert (notebook.page.errors, notebook.page.outside) == ([], [])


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
