"""Whatever was acknowledged is there after a restart."""

import contextlib
import random
import sqlite3
import time
from pathlib import Path

import pytest

import modernart_widget as ma
from modernart_widget.room.hosting.deadlines import AWAY_TIME, RETURN_TIME
from modernart_widget.room.hosting.journal import FILE
from tests.room.hall import Hall, Screen, only


def boards(hall):
    return [(phone.snapshot["me"], phone.table["board"]) for phone in hall.phones]


def test_a_restart_at_any_moment_changes_no_screen(hall):
    hall.start(5, seats=4, rules=ma.Rules("classic", rounds=2, split_double=True))
    rng = random.Random(1)
    while hall.match.stage != "over":
        for _ in range(rng.randrange(30)):
            rng.choice(hall.phones).take_turn(rng)
            hall.wait()
        before = boards(hall)
        hall.restart()
        assert boards(hall) == before


def test_a_journal_of_format_1_opens_whole(tmp_path):
    """Never write `journal-1.sql` anew. It has a finished match, and one in mid-auction with an order."""
    with contextlib.closing(sqlite3.connect(tmp_path / FILE)) as database:
        database.executescript(Path(__file__).with_name("journal-1.sql").read_text("utf-8"))
    hall = Hall(tmp_path)
    with contextlib.closing(hall.room):
        zoe, news = Screen(hall, "z" * 32), hall.news()
        assert ([member["name"] for member in news["members"]], news["locked"]) == (["Zoë", "Ben"], True)
        assert hall.room.matches[1].tables[0].game.balances == (140_000, 138_000, 250_000)
        assert (zoe.table["people"][0]["limit"], zoe.table["board"]["lot"]["highBid"]) == (20_000, 1_000)
        assert (news["match"]["setup"]["moveTime"], hall.game.players[2]) == (30, "Dealer")


def test_a_standing_order_and_a_closed_fist_outlive_a_restart(hall):
    ada, ben, cleo = hall.start(3, rules=only("open"))
    ada.offer()
    ben.do("order", seat=1, token=ben.table["people"][0]["token"], limit=20_000)
    hall.restart()
    cleo.move("bid", amount=10_000)
    hall.wait()
    assert (hall.game.view(None).high_bid, hall.game.view(None).high_bidder) == (11_000, 1)
    hall.host.do("stop", match=1)
    ada, ben, _ = hall.start(rules=only("sealed"))
    ada.offer()
    ben.move("bid", amount=17_000)
    hall.restart()
    assert ben.table["board"]["lot"]["fist"] == 17_000


def test_after_a_restart_the_hammer_waits_for_the_phones_for_a_while(hall):
    ada, ben, _ = hall.start(3, rules=only("open"))
    ada.offer()
    ben.move("bid", amount=5_000)
    hall.restart([ben])
    hall.wait(RETURN_TIME - 1)
    assert (ben.table["countdown"], ben.table["board"]["sale"]) == (None, None)
    hall.wait(AWAY_TIME)
    assert ben.table["board"]["sale"]["amount"] == 5_000


def test_next_weeks_room_comes_back_paused(hall, monkeypatch):
    hall.start(3)[0].offer()
    next_week = time.time() + 7 * 86_400
    monkeypatch.setattr(time, "time", lambda: next_week)
    hall.restart([])
    hall.wait(3_600)
    assert (hall.news()["match"]["paused"], hall.game._move_count) == (True, 1)


def test_a_full_disk_refuses_the_move_pauses_the_match_and_tells_the_host(hall):
    hall.start(3)
    database, rng = hall.journal._db, random.Random(1)
    database.execute("PRAGMA max_page_count = 1")  # no more than it has
    with pytest.raises(AssertionError, match=r"room\.refused\.disk"):
        hall.play(rng=rng)
    news, made = hall.news(), hall.game._moves()
    assert (news["trouble"]["cause"]["key"], news["match"]["paused"]) == ("cause.disk-full", True)
    assert database.execute("SELECT count(*) FROM moves").fetchone() == (len(made),)
    database.execute("PRAGMA max_page_count = 10000")
    hall.host.do("pause", on=False)
    hall.play(rng=rng)
    hall.restart()
    assert (hall.game.over, hall.game._moves()[: len(made)], hall.news()["trouble"]) == (True, made, None)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        ("PRAGMA user_version = 3", "newer release"),
        ("PRAGMA application_id = 7", "not a room's journal"),
        ("UPDATE moves SET move = '[2, \"buy\"]'", "is damaged"),
        ("UPDATE matches SET plan = '{'", "is damaged"),
        (None, "is damaged"),
    ],
)
def test_a_journal_that_cannot_be_read_says_why_and_is_left_alone(hall, damage, message):
    hall.start(3)[0].offer()
    hall.room.close()
    path = hall.folder / FILE
    if damage:
        with contextlib.closing(sqlite3.connect(path)) as database, database:
            database.execute(damage)
    else:
        path.write_text("name,bid\n" * 100)
    before = path.read_bytes()
    for _ in range(2):  # the first try must not keep the lock
        with pytest.raises(ma.RecordError, match=message):
            Hall(hall.folder)
    assert path.read_bytes() == before
