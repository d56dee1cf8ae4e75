import json
import re
from pathlib import Path

import modernart_widget as ma
from modernart_widget.bots.levels import LEVELS, styles
from modernart_widget.engine.errors import REASONS
from tests.widget.driver import holding, upto

ROOT = Path(__file__).parents[2]
YOKOS = ("yoko-open-1", "yoko-open-2", "yoko-open-3", "yoko-sealed-1", "yoko-sealed-2")


def test_the_settlement_says_what_each_painting_cost_and_paid(show):
    page = show(["Ada", upto(9_000), upto(20_000)], seed=4, pace=0)
    for round in (1, 2, 3):
        while not page.snapshot["settlement"]:
            page.take_turn()
        settlement, sales = page.snapshot["settlement"], page.game.sales().query(f"round == {round}")
        for name, lots in zip(page.game.players, settlement["lots"], strict=True):
            own = sales[sales.buyer == name]
            assert [(lot["cost"], lot["paid"]) for lot in lots] == list(
                zip(own.price, own.payout, strict=True)
            )
        tiles = list(page.game.tableau[round - 1].values())
        assert all(row["tile"] == tiles[row["artist"]] for row in settlement["ranking"])
        page.take_turn()


def test_a_card_that_would_end_the_round_says_so(show):
    game = ma.Game(
        3, hands=[(YOKOS[0], YOKOS[3], "krypto-open-1"), (YOKOS[1], YOKOS[4]), (YOKOS[2],)], seed=1
    )
    page = show(["Ada", "Ben", "Cleo"], game=game, open_hands=True)
    for card in YOKOS[:4]:
        assert not any(held["ends"] for held in page.board["hand"])
        page.widget.play(ma.Offer(card))
        while page.board["lot"]:
            page.take_turn()
    assert all((held["ends"] == "fifth") == held["card"].startswith("yoko") for held in page.board["hand"])


def test_only_matching_cards_are_lit_for_a_double(show):
    game = holding("yoko-double-1", "yoko-double-2", "yoko-open-1", "krypto-open-1")
    page = show(["Ada", upto(0), upto(0)], game=game)
    page.move("offer", card="yoko-double-1")
    lit = {held["card"] for held in page.board["hand"] if held["playable"]}
    assert lit == {card.id for card in game.hands[0] if card.artist == "yoko"} - {"yoko-double-2"}


def test_a_split_sale_says_who_was_paid_what(show):
    game = ma.Game(3, rules=ma.Rules(split_double=True), hands=[["yoko-double-1"], ["yoko-sealed-1"]])
    page = show(["Ada", "Ben", "Cleo"], game=game)
    opening = [(0, ma.Offer("yoko-double-1")), (0, ma.Pass()), (1, ma.AddCard("yoko-sealed-1"))]
    for seat, move in (*opening, (0, ma.Pass()), (1, ma.Bid(25_000)), (2, ma.Bid(3_000))):
        game.play(seat, move)
    assert page.board["sale"]["paid"] == [{"to": None, "amount": 13_000}, {"to": 0, "amount": 12_000}]
    assert [seat["last"]["amount"] for seat in page.board["seats"]] == [0, 25_000, 3_000]


def test_the_result_adds_up(show):
    page = show(seed=2, pace=0)
    page.play_out()
    for row in page.board["final"]:
        assert 100_000 + row["selling"] - row["buying"] + row["collecting"] == page.game.balances[row["seat"]]


def test_every_message_that_python_can_choose_has_its_words():
    english = {
        key for part in (ROOT / "js/src/locales/en").iterdir() for key in json.loads(part.read_bytes())
    }
    sources = "".join(path.read_text() for path in (ROOT / "modernart_widget").rglob("*.py"))
    keys = set(re.findall(r'(?:Refused|[Pp]hrase)\(\s*"([\w.-]+)"', sources))
    keys |= {f"refused.{reason}" for reason in REASONS}
    keys |= {key for level in LEVELS for key in (f"level.{level}", *(f"style.{s}" for s in styles(level)))}
    keys |= {f"manner.{s}{form}" for level in LEVELS for s in styles(level) for form in ("", ".brief")}
    assert "autosave.failed" in keys
    assert keys - set(english) == set()
