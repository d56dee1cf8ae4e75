"""Several people at one screen."""

import re

from playwright.sync_api import expect

from tests.browser.player import frames, open_table, replace_table, value

OFFERED = "ma.ModernArt({}, game=holding({!r}, seats={}), pace=0, countdown=None)"


def offer(plain, card, players="NAMES[:3]", seats=3):
    notebook, player = open_table(plain, OFFERED.format(players, card, seats))
    player.answer("lift")
    player.play_card(card)
    return notebook, player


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
    player.press(player(".paddle[data-seat='1'] [data-name=bid]"))
    expect(player(".problem")).to_have_text("Ben cannot pay that much.")
    player.type_amount("8")
    player.press(player(".paddle[data-seat='1'] [data-name=bid]"))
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


def test_nobody_undoes_the_sealed_bid_of_another_unasked(plain):
    notebook, player = offer(plain, "yoko-sealed-1")
    expect(player.button("undo")).to_have_accessible_name("Undo my last decision")
    player.type_amount("12")
    player.answer("bid")
    player.answer("lift")
    expect(player.button("undo")).to_be_disabled()
    player.keys("u")
    assert value(notebook, "table.move_count") == 2

    player.answer("hide")
    expect(player.button("undo")).to_have_accessible_name("Undo the last decision of Ada")
    player.click("undo")
    player.keys("Enter")  # it cancels
    expect(player(".dialog")).to_have_count(0)
    assert value(notebook, "table.move_count") == 2
    player.click("undo")
    player.click("confirm")
    expect(player(".curtain")).to_contain_text("Pass the screen to Ada")
    assert value(notebook, "table.move_count") == 1


def test_a_hint_shows_only_to_whoever_asked_for_it(plain):
    _, player = offer(plain, "yoko-sealed-1")
    player.answer("pass")
    player.answer("lift")
    player.click("hint")
    expect(player(".hint")).to_contain_text(re.compile("Bid [0-9]|fist empty"))
    player.answer("pass")
    player.answer("lift")
    expect(player(".hand")).to_be_visible()
    expect(player(".hint")).to_have_count(0)


def test_a_shouted_bid_is_not_thrown_away_and_enter_sends_it(plain):
    notebook, player = offer(plain, "yoko-open-1")
    player.click("shouting")
    player.type_amount("15")
    player.click("pass")
    expect(player(".problem")).to_have_text("15,000 is typed. Hammer it, or delete it first.")
    player("input[name=amount]").focus()
    player.keys("Enter")
    expect(player(".problem")).to_have_text("Choose who made this bid.")
    assert value(notebook, "table.move_count") == 1
    player("select[name=bidder]").select_option("Cleo")
    player.answering(lambda: player.keys("Enter"))
    assert value(notebook, "table.game.balances") == [115_000, 100_000, 85_000]


def test_somebody_who_was_out_comes_back_with_a_paddle_or_a_shout(plain):
    notebook, player = offer(plain, "yoko-open-1", "[*NAMES[:3], upto(5_000)]", seats=4)
    out, paddle = (player(f".paddle[data-seat='1'] [data-name={name}]") for name in ("out", "bid"))
    player.press(out)
    expect(paddle).to_be_disabled()
    expect(player(".status")).not_to_contain_text("Ben")
    player.press(out)
    expect(paddle).to_be_enabled()
    player.press(out)
    expect(paddle).to_be_disabled()
    player.click("shouting")
    player.type_amount("9")
    player("select[name=bidder]").select_option("Ben")
    player.answer("hammer")
    assert value(notebook, "table.game.balances") == [109_000, 91_000, 100_000, 100_000]
