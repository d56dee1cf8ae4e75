"""The coach's reason is true of the position, and agrees with its move."""

import ast
import re
from pathlib import Path

import pytest

import modernart_widget as ma
from modernart_widget.bots import Dealer, Random
from modernart_widget.bots.coach import wording
from modernart_widget.bots.coach.counsel import counsel
from tests.bots.scenes import EVERY_OPTION, offered, one_card_from_the_end, views_of


def ends_round(view, card):
    return view.played[card.artist] == 4 or sum(view.hand_sizes) == 1


def owned_by_rivals(view, label):
    galleries = (gallery for seat, gallery in enumerate(view.galleries) if seat != view.seat)
    return sum(card.artist.label == label for gallery in galleries for card in gallery)


def price(view):
    return view.high_bid + 1_000 if view.price is None else view.price


# What each sentence claims, from the view, the move and its facts.
CLAIMS = {
    "why.free": lambda v, m, f: v.is_auctioneer and not v.high_bid and m == ma.Pass(),
    "why.too-poor": lambda v, m, f: f["price"] == price(v) > v.money == f["money"],
    "why.too-dear": lambda v, m, f: f["price"] == price(v) > f["payout"] and m == ma.Pass(),
    "why.bargain": lambda v, m, f: f["payout"] - v.price == f["gain"] > 0 and m == ma.Buy(),
    "why.last-word": lambda v, m, f: v.is_auctioneer and f["price"] == v.high_bid < m.amount < f["payout"],
    "why.gamble": lambda v, m, f: m.amount >= f["payout"],
    "why.safe-price": lambda v, m, f: m.amount < f["payout"],
    "why.margin": lambda v, m, f: m.amount < f["payout"] and v.auction != "open",
    "why.all-you-have": lambda v, m, f: f["limit"] == v.money < f["payout"],
    "why.lower": lambda v, m, f: 0 < f["limit"] < f["payout"],
    "why.higher": lambda v, m, f: f["limit"] > f["payout"],
    "why.nothing": lambda v, m, f: m in (None, ma.Pass()) or v.price == 0,
    "cause.own-lot": lambda v, m, f: v.is_auctioneer,
    "cause.bank": lambda v, m, f: not v.is_auctioneer and v.high_bidder in (None, v.auctioneer),
    "cause.feeds": lambda v, m, f: not v.is_auctioneer and v.auction == "open",
    "why.forced": lambda v, m, f: len({card.artist for card in v.hand}) == 1,
    "why.both": lambda v, m, f: v.is_auctioneer and not ends_round(v, m.card),
    "why.take-over": lambda v, m, f: not v.is_auctioneer and not ends_round(v, m.card),
    "why.pair": lambda v, m, f: ma.Card(f["card"]) in v.hand and v.played[m.card.artist] < 3,
    "why.lifts-mine": lambda v, m, f: f["count"] == v.owned[m.card.artist] > 0 and f["gain"] > 0,
    "why.lifts-hand": lambda v, m, f: f["count"] == v.in_hand[m.card.artist] - 1 > 0,
    "why.hurts": lambda v, m, f: f["count"] == owned_by_rivals(v, f["artist"]) > 0,
    "why.end-mine": lambda v, m, f: f["amount"] > f["later"],
    "why.no-match": lambda v, m, f: list(v.legal_moves) == [ma.Pass()],
}


@pytest.fixture(scope="module")
def counselled():
    """Views of whoever is to move, and of a seat that may be waiting, under every rule option."""
    views = []
    for seed, (seats, rules) in enumerate(EVERY_OPTION):
        game = ma.play_game([Random, *[Dealer] * (seats - 1)], rules=rules, seed=seed)
        views += views_of(game, every=game._move_count // 22 + 1)
        views += [game._after(game._move_count * part // 4).view(0) for part in (1, 2, 3)]
    return [(view, counsel(view)) for view in views]


def test_what_a_reason_claims_is_so(counselled):
    checked = set()
    for view, said in counselled:
        for key, facts, _ in filter(None, (said.reason, said.reason.cause)):
            if claim := CLAIMS.get(key.removeprefix("coach.")):
                assert claim(view, said.guidance.move, facts), (key, facts, view)
                checked.add(key)
    assert len(checked) > len(CLAIMS) / 2


def test_a_card_is_said_to_end_the_round_just_when_it_does(counselled):
    for view, said in counselled:
        if card := getattr(said.guidance.move, "card", None):
            assert bool(re.match(r"coach.why.(forced-)?end", said.reason.key)) == ends_round(view, card)


def test_a_hint_has_one_limit_and_its_move_keeps_to_it(counselled):
    for view, said in counselled:
        move, limit = said.guidance
        assert {it.facts.get("limit", limit) for it in (said.action, said.reason)} == {limit}
        if view.decision in ("bid", "buy") and move == ma.Pass() and view.auction != "sealed":
            assert price(view) > limit or said.reason.key == "coach.why.free"


def test_every_sentence_is_worded_with_no_blank_left(counselled):
    for view, said in counselled:
        for sentence in (said.action, said.reason):
            assert re.fullmatch(r"[A-Z][^{}]+[^.]\.", wording.in_english(sentence, view))


def test_every_key_in_the_coachs_code_has_a_string_whose_blanks_it_fills():
    for path in Path(wording.__file__).parent.glob("*.py"):
        for call in ast.walk(ast.parse(path.read_bytes())):
            if getattr(getattr(call, "func", None), "id", "") != "say":
                continue
            key, given = call.args[0], {keyword.arg for keyword in call.keywords}
            for choice in (key.body, key.orelse) if isinstance(key, ast.IfExp) else (key,):
                if isinstance(choice, ast.Constant):
                    blanks = set(re.findall(r"{(\w+)}", wording.english()[f"coach.{choice.value}"]))
                    assert blanks <= given or None in given, choice.value


def test_a_card_that_wins_the_game_is_said_to():
    assert "It ends the game, and you win." in ma.advise(one_card_from_the_end(0).view(0)).reason


def test_a_limit_far_under_the_payout_has_its_reason():
    own = offered("yoko-open-1")
    own.play(1, ma.Bid(1_000))
    assert "if you buy it, nobody pays you for it" in ma.advise(own.view(0)).reason
    poor = offered("yoko-open-1", rules=ma.Rules("classic", money=2_000))
    poor.play(1, ma.Bid(2_000))
    assert ma.advise(poor.view(2)).reason.startswith("Pass. It takes 3,000, and you have 2,000.")
