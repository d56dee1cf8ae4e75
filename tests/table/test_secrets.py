import json
import re

import pytest

import modernart_widget as ma
from tests.widget.driver import holding, upto

CARD_ID = re.compile(r"[a-z-]+-(?:open|once-around|sealed|fixed-price|double)-\d")
PEOPLE = ["Ada", "Ben", "Cleo"]


@pytest.mark.parametrize("players", [["Ada", upto(9_000), upto(20_000)], ["Ada", "Ben", upto(9_000)]])
def test_no_snapshot_holds_a_card_or_a_balance_that_the_seat_on_screen_may_not_see(show, players):
    page = show(players, rules=ma.Rules(mystery_hand=True), seed=987_654_321, countdown=None)
    leaks, checked = [], []

    def check(change):
        screen, board = change["new"], change["new"]["board"]
        unseen = {card.id for card in page.game.view(board["seat"]).unseen}
        leaks.extend(unseen.intersection(CARD_ID.findall(json.dumps([screen, page.widget._past_log]))))
        shown = [seat for seat, state in enumerate(board["seats"]) if state["money"] is not None]
        leaks.extend(seat for seat in shown if seat != board["seat"] and not page.game.over)
        checked.append(board["seat"])

    page.widget.observe(check, "_snapshot")
    page.play_out()
    assert (leaks, len(checked) > 100) == ([], True)
    assert "987654321" not in json.dumps(page.widget.get_state())


def test_at_the_start_nothing_but_the_snapshot_names_a_card(show):
    widget = show(seed=1).widget
    state = {name: value for name, value in widget.get_state().items() if name != "_snapshot"}
    fallback = widget._repr_mimebundle_()[0]["text/html"]
    assert CARD_ID.findall(json.dumps(state) + fallback) == []
    assert (
        fallback == f"<p>This is a picture. Run the cell to play.</p>{widget.game.view(None)._repr_html_()}"
    )


def test_a_snapshot_does_not_depend_on_what_is_in_a_closed_fist(show):
    def screen_after(bid):
        page = show(["Ada", upto(bid, "Ben"), upto(0)], game=holding("yoko-sealed-1"), pace=0)
        page.move("offer", card="yoko-sealed-1")
        assert page.board["toAct"] == [0]
        return {**page.snapshot, "epoch": 0, "people": 0}

    assert screen_after(37_000) == screen_after(0)


def test_open_hands_and_the_counting_aid_show_more_on_request(show):
    page = show(seed=1)
    page.send("switch", name="counting", on=True)
    assert sum(map(sum, page.board["unseen"])) == 62
    assert [(seat["money"], seat["hand"]) for seat in page.board["seats"]] == [(100_000, None)] * 5
    page.widget.open_hands = True
    assert set(page.board["seats"][3]["hand"]) == {card.id for card in page.game.hands[3]}


def shared(show, card):
    page = show(PEOPLE, game=holding(card))
    assert (page.snapshot["curtain"], page.board["hand"]) == (0, [])
    page.lift()
    assert page.move("offer", card=card) is None
    return page


def test_no_card_is_played_or_probed_from_behind_the_curtain(show):
    page = show(PEOPLE, game=holding("yoko-open-1"))
    for card in (page.game.hands[0][0], page.game.hands[1][0]):
        assert page.move("offer", card=card.id) == "refused.stale"


@pytest.mark.parametrize("card", ["yoko-open-1", "yoko-once-around-1"])
def test_spoken_bids_are_made_on_the_spectators_view_with_no_hand_over(show, card):
    page = shared(show, card)
    while page.board["lot"]:
        assert (page.board["seat"], page.snapshot["curtain"]) == (None, None)
        page.take_turn()


def test_a_sealed_auction_hands_over_once_to_each_other_person_and_ends_with_the_next_to_offer(show):
    page = shared(show, "yoko-sealed-1")
    handed_to = []
    while page.board["lot"]:
        handed_to += [page.snapshot["curtain"]] if page.snapshot["curtain"] is not None else []
        page.take_turn()
    assert handed_to == [2, 1]
    assert (page.board["seat"], page.snapshot["curtain"]) == (None, 1)


def test_a_refused_paddle_gives_away_no_balance(show):
    page = shared(show, "yoko-open-1")
    page.move("bid", 1, amount=500_000)
    assert page.replies[-1]["refused"] == {"key": "refused.cannot-afford", "facts": {"name": "Ben"}}


def test_the_hammer_sells_to_the_last_shout_and_one_undo_takes_it_back(show):
    page = shared(show, "yoko-open-1")
    page.say(2, "hammer", amount=14_000)
    assert page.game.balances == (114_000, 100_000, 86_000)
    page.widget.undo()
    assert page.widget.move_count == 1


def test_a_bot_may_still_top_the_last_shout(show):
    page = show(["Ada", "Ben", upto(15_000)], game=holding("yoko-open-1"))
    page.game.play(0, ma.Offer("yoko-open-1"))
    page.send("switch", name="shouting", on=True)
    page.say(1, "hammer", amount=14_000)
    page.clock.advance(100)
    assert (page.board["lot"]["highBid"], page.board["toAct"], page.clock.timers) == (15_000, [0, 1], 0)


def test_timers_stop_while_somebody_looks_at_their_cards(show):
    page = shared(show, "yoko-open-1")
    page.move("bid", 1, amount=1_000)
    page.say(2, "curtain", action="peek")
    assert (page.snapshot["curtain"], page.board["hand"], page.clock.timers) == (2, [], 0)
    page.lift()
    assert (page.board["seat"], page.clock.timers) == (2, 0)
    page.send("hide")
    assert (page.board["seat"], page.clock.timers) == (None, 1)
