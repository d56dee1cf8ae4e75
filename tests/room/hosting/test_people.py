"""Joining, names, the lock, and a seat on a new device."""

import time

import pytest

from modernart_widget.room import limits
from tests.room.hall import Screen


def names(hall):
    return [member["name"] for member in hall.news()["members"]]


def test_the_host_and_those_who_wait_see_who_has_come_and_a_stranger_does_not(hall):
    ada, stranger = hall.phone("Ada"), hall.phone()
    hall.phone("Ben")
    assert names(hall) == ada.snapshot["names"] == ["Ada", "Ben"]
    hall.start()
    stranger.do("dismiss-error")
    assert [stranger.snapshot[field] for field in ("names", "count", "match", "table")] == [[], 0, None, None]
    assert stranger.send("watch", table=1) == stranger.send("take-seat", table=1, seat=2) == "refused.stale"


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Ada \t Lovelace\n", "Ada Lovelace"),
        ("<img src=x>", "<img src=x>"),
        ("A\u202eda\x00", "Ada"),
        ("Zoe\u0308", "Zoë"),
        ("👩\u200d🎨", "👩\u200d🎨"),
        ("x" * 24, "x" * 24),
    ],
)
def test_a_name_is_kept_as_text(hall, typed, kept):
    assert hall.phone(typed).snapshot["me"]["name"] == kept


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        *[(blank, "no-name") for blank in ("", "  ", "\u200b", "\u200d", "\u3164", "\u0301")],
        ("x" * 25, "long-name"),
        *[(twin, "name-taken") for twin in ("Ada", " ADA", "A\u200dda", "Ａｄａ")],
    ],
)
def test_a_name_is_refused(hall, typed, why):
    hall.phone("Ada")
    assert hall.phone().send("join", name=typed) == f"room.refused.{why}"


def test_joining_twice_joins_once(hall):
    ada = hall.phone("Ada")
    ada.do("join", name="Ada")
    Screen(hall, ada.key).do("join", name="Ben")
    assert names(hall) == ["Ada"]


def test_a_locked_room_lets_its_own_people_back_in_and_a_full_one_says_so(hall, monkeypatch):
    ada = hall.phone("Ada")
    hall.host.do("lock", on=True)
    hall.restart()
    assert (ada.snapshot["me"]["name"], hall.phone().send("join", name="Ben")) == (
        "Ada",
        "room.refused.locked",
    )
    hall.host.do("lock", on=False)
    monkeypatch.setattr(limits, "MOST_PLAYERS", 2)
    hall.phone("Ben")
    assert hall.phone().send("join", name="Cleo") == "room.refused.full"


def test_a_new_name_reaches_the_table_and_a_bot_gives_way(hall):
    (ada,) = hall.start(1)
    assert hall.game.players == ("P0", "Berlin", "Lagos")
    hall.host.do("rename", member=1, name="Lagos")
    hall.restart()
    assert [seat["name"] for seat in ada.table["board"]["seats"]] == ["Lagos", "Berlin", "Lagos 2"]


def test_who_is_removed_sees_no_more_and_a_bot_plays_on_under_another_name(hall):
    rude, *others = hall.start(3)
    hall.host.do("remove", member=rude.device.member.id)
    assert (rude.snapshot["parted"], rude.snapshot["table"]) == ("removed", None)
    assert rude.send("move", seat=0, token="", verb="pass") == "refused.not-yours"
    hall.restart()
    hall.play(phones=others)
    assert (hall.game.players[0], rude.snapshot["me"], len(names(hall))) == ("Berlin", None, 2)


def test_the_host_hands_a_seat_to_a_new_device(hall):
    old, *_ = hall.start(3)
    name, hand = old.snapshot["me"]["name"], old.table["board"]["hand"]
    hall.host.do("lock", on=True)
    new, thief = hall.phone(), hall.phone()
    assert new.send("claim", name="Nobody") == "room.refused.no-such-name"
    for phone in (thief, new):
        phone.do("claim", name=name.lower())
    assert hall.news()["claims"] == [thief.snapshot["claim"], new.snapshot["claim"]]
    assert new.snapshot["table"] is None
    hall.host.do("hand-over", number=thief.snapshot["claim"]["number"], allow=False)
    hall.host.do("hand-over", number=new.snapshot["claim"]["number"], allow=True)
    assert [phone.snapshot["parted"] for phone in (old, thief, new)] == ["moved", "denied", None]
    hall.restart([old, new])
    assert (new.table["board"]["hand"], old.snapshot["me"], old.snapshot["table"]) == (hand, None, None)
    new.offer()


def test_claims_are_few_and_go_with_their_devices(hall):
    hall.phone("Ada")
    phones = [hall.phone() for _ in range(limits.MOST_CLAIMS + 1)]
    assert [phone.send("claim", name="Ada") for phone in phones][-2:] == [None, "room.refused.many-claims"]
    for phone in phones:
        phone.drop()
    assert (hall.news()["claims"], len(hall.room.people.devices)) == ([], 1)


def test_a_locked_screen_gets_a_seat_and_last_weeks_player_does_not(hall, monkeypatch):
    last_week = time.time() - 7 * 86_400
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: last_week)
        hall.phone("Old").drop()
    hall.phone("Locked").drop()
    hall.restart([])
    hall.phones.clear()
    hall.start(1)
    assert sorted(hall.game.players) == ["Berlin", "Locked", "P0"]
