"""Seating a class, latecomers, the projector, and the standings."""

import json
import random

import msgspec
import pytest

import modernart_widget as ma
from modernart_widget.bots.levels import LEVELS
from modernart_widget.room.hosting.plan import draw, wire_rules
from modernart_widget.room.matches import planned
from tests.room.hall import CALL, only

SHORT = ma.Rules(rounds=1)
SETUP = {"rules": msgspec.to_builtins(wire_rules(SHORT)), "bots": "easy", "pace": 0, "moveTime": 30}


def tables(people, **options):
    return list(draw(planned(**(CALL | options))[0], people))


def people_at(table):
    return [seat for seat in table.seats if isinstance(seat, int)]


@pytest.mark.parametrize(
    ("people", "options", "shape"),
    [
        (2, {}, [(2, 3)]),
        (5, {}, [(5, 5)]),
        (6, {}, [(3, 3), (3, 3)]),
        (7, {}, [(4, 4), (3, 3)]),
        (7, {"same_deal": True}, [(4, 4), (3, 4)]),
        (5, {"seats": 4}, [(3, 4), (2, 4)]),
        (4, {"rules": ma.Rules(mystery_hand=True)}, [(2, 3), (2, 3)]),
        (300, {"seats": 4}, [(4, 4)] * 75),
    ],
)
def test_people_and_seats_at_each_table(people, options, shape):
    assert [(len(people_at(table)), len(table.seats)) for table in tables(people, **options)] == shape


def test_every_class_is_seated_once_at_balanced_tables():
    for people in (*range(1, 40), 299):
        for seats in (None, 3, 4, 5):
            groups = list(map(people_at, tables(people, seats=seats)))
            assert sorted(place for group in groups for place in group) == list(range(people))
            assert max(map(len, groups)) - min(map(len, groups)) <= 1


def test_a_seed_fixes_the_deals_and_the_seats():
    assert tables(9, seed=3) == tables(9, seed=3) != tables(9, seed=4)
    assert tables(9, seed=None) != tables(9, seed=None)
    assert tables(3, seed=3)[0].deck == ma.Game(3, seed=3)._deck
    assert [len({table.deck for table in tables(15, same_deal=same)}) for same in (False, True)] == [3, 1]


def test_the_standings_compare_those_who_held_the_same_cards(hall):
    hall.start(9, seats=3, same_deal=True, rules=SHORT)
    hall.play(rng=random.Random(1))
    rows, games = hall.news()["match"]["standings"], [table.game for table in hall.match.tables]
    assert len(rows) == 9 and [row["lead"] for row in rows] == sorted((r["lead"] for r in rows), reverse=True)
    for row in rows:
        same_cards = [game.balances[row["seat"]] for game in games]
        assert row["money"] == same_cards[row["table"] - 1]
        assert row["lead"] == round(row["money"] - sum(same_cards) / 3)
        assert (row["place"], row["peers"]) == (sorted(same_cards, reverse=True).index(row["money"]) + 1, 3)


def test_the_projector_follows_progress_and_prices(hall):
    hall.start(8, seats=4, rules=ma.Rules(rounds=2))
    hall.play(lambda: all(len(table.lots) > 3 for table in hall.match.tables), random.Random(2))
    assert [row["sold"] for row in hall.news()["match"]["tables"]] == [
        len(table.game.sales()) for table in hall.match.tables
    ]
    hall.play(rng=random.Random(2))
    sales = [sale for table in hall.match.tables for sale in table.game.sales().itertuples()]
    for prices in hall.news()["prices"]:
        each = [sale.price // sale.cards for sale in sales if sale.auction == prices["auction"]]
        assert (sorted(prices["latest"]), prices["mean"]) == (sorted(each), round(sum(each) / len(each)))


def test_a_move_reaches_its_own_table_alone(hall):
    first, *neighbours = hall.start(6)
    hall.host.do("watch", table=2)
    hall.news()
    assert all(phone.snapshot for phone in hall.phones)
    first.offer()
    assert {phone for phone in (*hall.phones, hall.host) if phone.is_stale} == {first, *neighbours}


def test_a_latecomer_watches_and_takes_a_bots_seat(hall):
    hall.start(2)
    late, later = hall.phone("Late"), hall.phone("Later")
    assert late.snapshot["match"]["tables"][0]["free"] == [2]
    late.do("watch", table=1)
    assert (late.table["board"]["hand"], late.table["people"]) == ([], [])
    assert {late.send("take-seat", table=1, seat=seat) for seat in (0, 7)} == {"room.refused.seat-taken"}
    hall.host.do("lock", on=True)
    assert late.send("take-seat", table=1, seat=2) == "room.refused.locked"
    hall.host.do("lock", on=False)
    late.do("take-seat", table=1, seat=2)
    assert later.send("take-seat", table=1, seat=2) == "room.refused.seat-taken"
    assert late.send("watch", table=1) == late.send("take-seat", table=1, seat=2) == "room.refused.playing"
    hall.restart()
    assert [held["card"] for held in late.table["board"]["hand"]] == [
        c.id for c in sorted(hall.game.hands[2])
    ]
    hall.play()
    assert hall.game.players[2] == "Late"


def test_a_game_is_downloaded_only_when_its_deck_is_no_secret(hall):
    first = hall.start(6, same_deal=True, rules=SHORT)
    assert first[0].send("download") == "room.refused.not-yet"
    hall.play(lambda: hall.game.over, phones=first)
    assert first[0].send("download") == "room.refused.not-yet"
    hall.play()
    hall.news()
    assert first[0].snapshot["me"]["canDownload"]
    file = first[0].do("download")
    assert file.name == "week-3-game-1-table-1.json"
    assert ma.Game.from_dict(json.loads(file.text)).events == hall.game.events


def test_the_buttons_start_one_match_at_a_time_and_another_with_the_same_people(hall):
    host = hall.host
    assert host.send("new-match", **SETUP) == "room.refused.nobody"
    ada, ben = hall.phone("Ada"), hall.phone("Ben")
    mystery = SETUP["rules"] | {"mysteryHand": True}
    assert host.send("new-match", **(SETUP | {"rules": mystery, "seats": 4})) == "room.refused.setup"
    assert [host.send("new-match", **SETUP) for _ in range(2)] == [None, "refused.stale"]
    assert host.send("rematch", match=1) == "room.refused.busy"
    deck = hall.game._deck
    host.do("stop", match=1)
    assert (ada.snapshot["match"]["stage"], ada.snapshot["table"]) == ("over", None)
    assert [host.send("rematch", match=1) for _ in range(2)] == [None, "refused.stale"]
    assert (ben.snapshot["match"]["id"], len(hall.room.matches), hall.game._deck == deck) == (2, 2, False)
    hall.play()


def test_hints_are_off_until_the_host_allows_them(hall):
    ada, ben, _ = hall.start(3)
    assert (ada.table["options"]["hints"], ada.send("hint", show=True)) == (False, "refused.malformed")
    hall.host.do("hints", on=True)
    ada.do("hint", show=True)
    hall.think()
    assert ada.table["hint"]["action"]["facts"]["card"] == ma.advise(hall.game.view(0)).move.card.id
    assert ben.table["hint"] is None


def test_a_hint_follows_the_bids_of_the_others(hall):
    ada, ben, _ = hall.start(3, rules=only("open"), hints=True)
    ada.offer()
    ada.do("hint", show=True)
    hall.think()
    assert ada.table["hint"]["reason"]["key"] == "coach.why.free"
    assert ben.move("bid", amount=100_000) is None
    hall.think()
    assert ada.table["hint"]["reason"]["facts"] == {"price": 101_000, "money": 100_000}


@pytest.mark.parametrize("level", LEVELS)
def test_the_button_sets_up_a_match_at_every_level(hall, level):
    hall.phone("Ada")
    hall.host.do("new-match", **(SETUP | {"bots": level}))
    assert {key and key.split("/")[0] for key in hall.match.tables[0].seating.keys} == {None, level}


def test_the_host_is_offered_the_next_level_when_the_people_are_left_behind(hall):
    (ada,) = hall.start(1, rules=only("sealed", rounds=1, money=1_000_000))
    assert hall.news()["rung"] is None
    ada.offer()
    assert ada.move("bid", amount=1_000_000) is None
    hall.play()
    assert hall.news()["rung"] == {"up": False, "level": "easy"}
    assert [hall.host.send("rematch", match=1, rung=True) for _ in range(2)] == [None, "refused.stale"]
    assert hall.news()["match"]["setup"]["bots"] == "easy"
