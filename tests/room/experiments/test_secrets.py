"""A phone is sent its own values, and of the others only what the format makes public."""

import random

import msgspec
import pytest
from msgspec import inspect

from modernart_widget import lab
from modernart_widget.lab.formats import NAMED
from modernart_widget.wire import live_intents
from tests.room.experiments.classes import Class
from tests.room.hall import Hall
from tests.room.hosting.test_rights import ODD, plausible

VALUES = lab.PrivateValues(3)
CASES = [
    *((name, VALUES, 1 if format.one_lot else 2) for name, format in NAMED.items()),
    ("first-price", lab.CommonValue(3), 1),
    ("english", lab.CommonValue(3), 1),
    ("dutch", lab.PrivateCosts(3), 1),
    ("vickrey", lab.PrivateValues(3, demand=2), 2),
]


def frames_of_seat(folder, format, market, units, seat, bids, rivals_values=None):
    """All that one phone is sent in a round, in which the three seats bid so."""
    hall = Hall(folder)
    lecture = Class(
        hall, 3, format, market, units=units, rounds=1, price=50 if format == "posted-price" else None
    )
    students, frames = lecture.begin(), []
    watched, record = students[seat], lecture.hosted.records.groups[0]
    for rival in {0, 1, 2} - {seat} if rivals_values else ():
        record.signals[rival] = [rivals_values] * market._demand
        record.values[rival] = record.signals[rival] if market._private else record.values[rival]
    while watched.phase != "debrief":
        watched.is_stale = True
        frames.append(watched.snapshot)
        if asked := next((each for each in students if each.is_asked and each.phase == "bid"), None):
            amount = bids[students.index(asked)]
            asked.bid(*[amount if amount >= asked.sale["least"] else 0] * market._demand)
        else:
            lecture.wait(0.5 if watched.phase == "bid" else 20)
    frames.append(watched.snapshot)
    hall.room.close()
    return frames


@pytest.mark.parametrize(("format", "market", "units"), CASES, ids=lambda it: str(it)[:24])
def test_no_frame_depends_on_a_rivals_value(tmp_path, format, market, units):
    one, other = (
        frames_of_seat(tmp_path / str(value) / "room", format, market, units, 1, (30, 60, 45), value)
        for value in (71, 88)
    )
    assert (one, len(one) > 3) == (other, True)


@pytest.mark.parametrize(("format", "market", "units"), CASES, ids=lambda it: str(it)[:24])
def test_no_frame_depends_on_a_bid_that_is_not_open(tmp_path, format, market, units):
    """Seat 0 bids first. Some bids are never opened: a limit that is not reached, and those in a sequence."""
    secret = {"english": (91, 99), "dutch": (11, 19), "posted-price": (0, 50)}.get(format, (11, 19))
    secret = (91, 99) if market._sign < 0 else secret
    one, other = (
        frames_of_seat(tmp_path / str(bid) / "room", format, market, units, 1, (bid, 60, 45))
        for bid in secret
    )
    opened = next((at for at, pair in enumerate(zip(one, other, strict=True)) if pair[0] != pair[1]), None)
    if NAMED[format].clock or format == "sequential-first-price":
        assert opened is None
    else:
        assert one[opened]["experiment"]["phase"] == ("bid" if format == "once-around" else "result")


def test_the_equilibrium_reaches_a_phone_only_in_its_debrief(hall):
    lecture = Class(hall, 2, "first-price").play(rounds=1)
    ada = lecture.students[0]
    hall.host.do("show-theory", treatment=1, on=True)
    assert (ada.sees["debrief"], ada.send("download-results")) == (None, "room.refused.not-yet")
    lecture.play()
    text = ada.do("download-results").text
    assert (text.count("S0"), text.count("S1"), len(ada.sees["debrief"][0]["dots"])) == (2, 0, 2)


def test_the_seed_does_not_give_the_values_away(tmp_path):
    def values(name):
        hall = Hall(tmp_path / name)
        lecture = Class(hall, 4, "first-price", secret=None)
        signals = [student.sale["signal"] for student in lecture.begin()]
        hall.room.close()
        return signals

    assert values("one") != values("other")


def test_who_has_not_joined_is_sent_nothing_and_can_do_nothing(hall):
    Class(hall, 2, "first-price").play()
    stranger = hall.phone()
    assert (stranger.snapshot["experiment"], stranger.send("download-results")) == (None, "refused.stale")


@pytest.mark.parametrize("seed", range(2))
def test_random_and_malformed_messages_raise_nothing_and_change_only_the_senders_bid(hall, seed):
    rng = random.Random(seed)
    formats = [{"format": name, "units": 1 if kind.one_lot else 2} for name, kind in NAMED.items()]
    lecture = Class(
        hall, 5, rng.sample(formats, 12), VALUES, rounds=1, groups="partners", seconds=2, bid_time=15
    )
    kinds, followed = list(live_intents.BY_TYPE.items()), set()
    while lecture.hosted.stage == "running":
        screen = hall.host if rng.random() < 0.1 else rng.choice(lecture.students)
        name, kind = rng.choice(kinds)
        fields = plausible(inspect.type_info(kind), rng)
        fields |= {"amounts": [rng.randrange(100)]} if "amounts" in fields else {}
        if "token" in fields:
            fields["token"] = (lecture.projector if screen is hall.host else screen.sees)["token"]
        if rng.random() < 0.3 and fields:
            fields[rng.choice([*fields])] = rng.choice(ODD)
        before = {student: student.sees["room"]["sale"] for student in lecture.students}
        if fields.get("action") not in ("stop", "skip") and not screen.send(name, **fields):
            followed.add(name)
        for student, sale in before.items() if screen is not hall.host else ():
            now = student.sees["room"]["sale"]
            if student is not screen and sale and now and now["own"] and student.phase == "bid":
                assert now["own"] == sale["own"]
        msgspec.json.encode([screen.snapshot, screen.reply])
        lecture.wait(0.3)
    assert {"ready", "place-bid", "enter", "answer", "steer"} <= followed
    assert not lecture.results.duplicated(["name", "treatment", "round", "unit"]).any()
