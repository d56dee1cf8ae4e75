"""`room.experiment` and `ma.join`, with a real room."""

import threading
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

import modernart_widget as ma
from modernart_widget import lab
from tests.room.devices import Device, wait_until
from tests.room.experiments.classes import Class
from tests.room.joiners import join, room
from tests.room.server.test_process import kill

__all__ = ["join", "room"]


@pytest.mark.slow
def test_strategies_play_through_join_and_the_pool_takes_their_rows_with_solo_files(room, join):
    cases = [
        ("first-price", lab.PrivateValues(3), 1),
        ("once-around", lab.PrivateValues(3), 1),
        ("english", lab.Wallet(3), 1),
        ("dutch", lab.PrivateCosts(3), 1),
        ("sequential-first-price", lab.PrivateValues(3), 2),
        ("uniform-price", lab.PrivateValues(2, demand=2), 2),
    ]
    for format, market, units in cases:
        live = room.experiment(format, market, rounds=2, units=units, bid_time=600)
        seats = [join(name, bot=lab.equilibrium(format, market, units=units)) for name in ("Ada", "=1+1")]
        assert (live.over, len(live.results), any(seat.over for seat in seats)) == (False, 0, False)
        live.start()
        wait_until(lambda seats=seats: all(seat.over for seat in seats))
        results = live.results
        assert (live.over, results.absent.any(), [seat.fault for seat in seats]) == (True, False, [None] * 2)
        assert results.bid.to_numpy() == pytest.approx(results.equilibrium_bid.to_numpy())
    assert (room.experiment(format, market, rounds=2, units=units, bid_time=600), room.matches) == (live, ())
    room.close()
    assert ",=1+1" not in live.results.to_csv()
    solo = Path(__file__).parents[2] / "released" / "results-1.csv"
    frame = lab.pool([*room.experiments, solo]).frame
    assert frame.group.notna().sum() == sum(len(each.results) for each in room.experiments)
    assert frame.group.isna().sum() == len(lab.pool(solo).frame) > 0


@pytest.mark.slow
def test_a_strategy_that_fails_sits_the_round_out_and_its_student_sees_why(room, join):
    failing, game_bot = join("Ada", bot=lambda value: 1 / 0), join("Ben", bot=ma.bots.Dealer)
    live = room.experiment("first-price", rounds=1, bid_time=600)
    live.start()
    wait_until(lambda: live.over)
    assert live.results.absent.tolist() == [True, True]
    assert ("division by zero" in failing.fault, "needs a strategy" in game_bot.fault) == (True, True)


@pytest.mark.slow
def test_a_kill_loses_no_acknowledged_bid_and_a_rule_from_a_cell_runs_in_the_room(open_room):
    def cell():
        room = open_room()
        market = lab.DrawnMarket(3, lambda rng, size: [rng.uniform(0, 100, (3, size))] * 2)
        third = lab.Sealed(lambda bids: [bids[2]])
        return room, room.experiment(third, market, rounds=1, bid_time=600, robots=lambda value: 5)

    def send(device, type, **fields):
        device.do(type, token=device.until(lambda it: it["experiment"])["experiment"]["token"], **fields)

    room, live = cell()
    ada, ben = (Device(room.url, name) for name in ("Ada", "Ben"))
    live.start()
    for device in (ada, ben):
        send(device, "ready")
    ada.until(lambda it: it["experiment"]["phase"] == "bid")
    send(ada, "place-bid", amounts=[41.5])
    kill(room)
    assert cell()[1] == live
    live.start()
    send(ben.connect(), "place-bid", amounts=[20])
    table = live.results.sort_values("name")[["bid", "payment", "robot_rivals"]]
    assert table.to_numpy().tolist() == [[41.5, 5, 1], [20, 0, 1]]
    with pytest.raises(RuntimeError, match=r"room\.experiments\[-1\]\.stop\(\)"):
        room.game().start()
    room.experiments[-1].stop()
    assert (live.over, len(live.results)) == (True, 2)


def held(lock):
    return lambda value: value if lock else 0


@pytest.mark.parametrize(
    ("format", "options", "message"),
    [
        ("first-price", {"groups": "partner"}, "Did you mean 'partners'"),
        ("first-price", {"bid_time": 0}, "bid_time must be"),
        ("first-prize", {}, "Did you mean 'first-price'"),
        ("first-price", {"units": 2}, "sells one lot"),
        ("sequential-first-price", {"units": 11}, "units must be"),
        ("once-around", {"groups": "all"}, "cannot take turns"),
        (
            "second-price",
            {"groups": "all", "market": lab.PrivateValues(2, [stats.uniform(), stats.expon()])},
            "own",
        ),
        ("once-around", {"market": lab.CommonValue(), "robots": "equilibrium"}, "knows no equilibrium"),
        ("first-price", {"robots": lambda value: np.nan}, "Robot 1 bid nan"),
        ("first-price", {"robots": held(threading.Lock())}, "cannot be sent"),
    ],
)
def test_a_mistake_is_named_in_the_instructors_cell(hall, format, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        Class(hall, 0, format, **options)
