import random

import msgspec
import pytest

import modernart_widget as ma
from modernart_widget.bots.coach.counsel import counsel
from modernart_widget.wire import table_intents
from tests.widget.driver import holding, upto


@pytest.fixture
def page(show):
    """Ada's open auction, before anybody has bid. Ben goes to 9,000."""
    page = show(["Ada", upto(9_000), upto(0)], game=holding("yoko-open-1", "yoko-open-2"), countdown=None)
    page.move("offer", card="yoko-open-1")
    return page


def test_a_double_click_is_played_once(page):
    token = page.token()
    assert page.move("bid", amount=2_000, token=token) is None
    page.clock.step()
    assert 0 in page.board["toAct"]
    assert page.move("bid", amount=20_000, token=token) == "refused.stale"


def test_a_bid_in_flight_stands_if_it_is_still_legal(page):
    token = page.token()
    page.clock.step()
    assert page.board["lot"]["highBid"] == 3_000
    assert page.move("bid", amount=3_000, token=token) == "refused.outbid"
    assert page.move("bid", amount=4_000, token=token) is None


def test_a_pass_does_not_answer_a_bid_that_came_after_it(page):
    page.clock.step()
    assert page.move("pass", answers=0) == "refused.new-bid"
    assert 0 in page.board["toAct"]


def test_nobody_moves_for_a_bot(page):
    assert page.send("move", seat=1, token=page.widget._host.live.token(1), verb="pass", answers=0)
    assert page.widget.move_count == 1


def test_bidding_up_to_a_limit_pays_no_more_than_it_must(page):
    page.say(0, "order", limit=30_000)
    page.clock.advance(10)
    assert page.game.galleries[0] == (ma.Card("yoko-open-1"),)
    assert page.game.balances[0] in (91_000, 90_000)


def test_a_limit_that_is_topped_asks_the_person_again(page):
    page.say(0, "order", limit=5_000)
    page.clock.advance(100)
    assert page.board["toAct"] == [0]
    assert (page.snapshot["people"][0]["limit"], page.snapshot["people"][0]["outbid"]) == (None, 5_000)


@pytest.mark.parametrize(("limit", "reason"), [(101_000, "too-much"), (1_500, "step")])
def test_a_limit_is_checked_like_a_bid(page, limit, reason):
    assert page.say(0, "order", limit=limit) == f"refused.{reason}"


def test_being_out_holds_for_the_lot_and_no_longer(page):
    page.say(0, "order", limit=0)
    while page.board["lot"]:
        page.clock.step()
    assert page.game.galleries[1] == (ma.Card("yoko-open-1"),)
    assert page.snapshot["people"][0]["limit"] is None


def test_being_out_can_be_taken_back(page):
    page.say(0, "order", limit=0)
    page.say(0, "order", limit=None)
    page.clock.advance(100)
    assert page.board["toAct"] == [0]


def test_undo_goes_back_to_the_order_and_clears_it_and_pauses(page):
    page.say(0, "order", limit=30_000)
    page.clock.advance(10)
    token, epoch = page.token(), page.snapshot["epoch"]
    page.send("undo", epoch=epoch, seat=0)
    assert page.send("undo", epoch=epoch, seat=0) == "refused.stale"
    assert (page.widget.move_count, page.widget.paused, page.clock.timers) == (1, True, 0)
    assert page.snapshot["people"][0]["limit"] is None
    assert page.move("bid", amount=1_000, token=token) == "refused.stale"
    page.move("bid", amount=1_000)
    assert not page.widget.paused


def test_the_front_end_cannot_set_a_trait(page):
    before = page.widget.get_state()
    page.widget.set_state({"_snapshot": {}, "_esm": "alert(1)", "_pictures": {}, "open_hands": True})
    assert (page.widget.get_state(), page.widget.open_hands) == (before, False)


def test_an_error_in_an_observer_shows_in_the_table_and_play_goes_on(page):
    page.widget.observe(lambda change: 1 / 0, "move_count")
    page.clock.advance(100)
    assert "ZeroDivisionError" in page.widget._snapshot["error"]
    assert page.game.to_act == (0,)


def test_a_hint_is_the_coachs_advice_and_ends_with_the_decision(page):
    page.send("hint", show=True)
    hint, view = page.snapshot["hint"], page.widget.view
    said = counsel(view)
    assert (hint["action"]["key"], hint["reason"]["key"]) == (said.action.key, said.reason.key)
    assert [tuple(outcome.values()) for outcome in hint["outcomes"]] == list(said.outcomes)
    page.move("pass")
    assert page.snapshot["hint"] is None


def test_a_hint_lights_every_card_of_the_kind_that_it_names(show):
    page = show(["Ada", upto(0), upto(0)], game=holding(rules=ma.Rules(auction="sealed")))
    page.send("hint", show=True)
    named = ma.Card(page.snapshot["hint"]["action"]["facts"]["card"])
    assert named == ma.advise(page.widget.view).move.card
    assert set(page.snapshot["hint"]["cards"]) == {
        card.id
        for card in page.game.hands[0]
        if card.artist == named.artist and (card.auction == "double") == (named.auction == "double")
    }


def test_graded_play_has_no_hint(page):
    page.widget.hints = False
    assert page.send("hint", show=True) == "refused.malformed"
    assert page.snapshot["hint"] is None


def test_the_set_up_screen_deals_the_game_that_it_describes(page):
    seats = [{"name": " Zoe "}, {"name": "Zoe", "player": "easy/bold"}, {"name": "Mine", "keep": 1}]
    rules = {"edition": "classic", "rounds": 2, "money": 50_000, "auction": "sealed"}
    sent = rules | {"mysteryHand": True}
    assert page.send("new-game", epoch=page.snapshot["epoch"], seats=seats, rules=sent) is None
    assert page.send("leave", choice="discard") is None
    assert (page.game.players, page.game.rules) == (
        ("Zoe", "Zoe 2", "Mine"),
        ma.Rules(**rules, mystery_hand=True),
    )
    assert [bot and bot["key"] for bot in page.snapshot["bots"]] == [None, "easy/bold", "custom"]


def test_a_refused_set_up_leaves_the_game_alone(page):
    game, rules = page.game, {"edition": "blitz", "rounds": 4, "money": 100_000}
    for names, reason in ((["A", " ", "C"], "no-name"), (["A", "B"], "setup")):
        seats = [{"name": name} for name in names]
        assert (
            page.send("new-game", epoch=page.snapshot["epoch"], seats=seats, rules=rules)
            == f"refused.{reason}"
        )
    assert page.game is game


def test_the_same_deal_again_deals_the_same_hands(show):
    page = show(seed=5, pace=0)
    hands = page.game.hands
    page.play_out()
    page.send("again", sameDeal=True, epoch=page.snapshot["epoch"])
    assert page.game.hands == hands
    page.send("again", sameDeal=False, epoch=page.snapshot["epoch"])
    assert page.game.hands != hands


def test_a_small_blitz_table_offers_classic_before_its_first_move(show):
    players = ["Ada", ma.bots.Dealer, ma.bots.Dealer]
    assert not show(seed=1).snapshot["offersClassic"]
    assert not show(players, rules="classic").snapshot["offersClassic"]
    page = show(players, rules=ma.Rules(rounds=2), seed=1)
    assert page.snapshot["offersClassic"]
    page.send("again", classic=True, sameDeal=True, epoch=page.snapshot["epoch"])
    assert (page.game.rules, len(page.board["hand"])) == (ma.Rules("classic", rounds=2), 10)
    page = show(players)
    page.take_turn()
    assert not page.snapshot["offersClassic"]


@pytest.mark.parametrize("players", [["Ada", upto(9_000), upto(20_000)], ["Ada", "Ben", upto(9_000)]])
@pytest.mark.slow
def test_no_intent_however_mangled_breaks_the_table(show, players):
    page, rng = show(players, seed=2, hints=False), random.Random(1)
    intents = [msgspec.inspect.type_info(kind) for kind in table_intents.BY_TYPE.values()]
    kinds = [*(intent.tag for intent in intents), "", 7]
    names = sorted({field.encode_name for intent in intents for field in intent.fields} - {"token"})
    junk = [None, True, -1, 0, 1, 2, 7, 1.5, 1e300, 3_000, "", "pass", "bid", "peek", "paused", [], {}, [{}]]
    junk += ["\ud800", "discard", "aim"]
    followed = set()
    for _ in range(3_000):
        fields = {name: rng.choice(junk) for name in names}
        if not page.send(kind := rng.choice(kinds), **fields, token=page.widget._host.live.token(0)):
            followed.add(kind)
        if page.snapshot["kind"] == "replay":
            page.send("show", replay=False)
        page.clock.advance(1)
        if rng.random() < 0.1:
            page.take_turn()
    assert len(followed) > len(kinds) / 3  # or the junk would test nothing but the decoder
    for content in (None, 3, "move", [], {}):
        page.widget._handle_custom_msg(content, [])
    page.widget.paused = False
    page.send("sight", visible=True)
    page.send("hide")
    page.play_out()
