"""Nobody holds up the lecture, and the instructor can steer it."""

import pytest

from modernart_widget import lab
from modernart_widget.classroom.experiment import solutions
from modernart_widget.classroom.live import patience
from modernart_widget.classroom.live.experiment import MORE_TIME
from modernart_widget.lab.strategies import TRUTHFUL
from tests.room.experiments.classes import Class

PAIRS = lab.PrivateValues(2)


def groups_in(results):
    """For each round, the sets of names that met."""
    return [
        {frozenset(group.name) for _, group in rows.groupby("group")} for _, rows in results.groupby("round")
    ]


def test_a_round_closes_when_the_last_has_bid_and_nothing_of_it_is_shown_before(hall):
    lecture = Class(hall, 4, "first-price", PAIRS)
    *others, last = lecture.begin()
    for student in others:
        student.bid(10)
    shown = lecture.projector
    assert shown["turnout"] == {
        "students": 4,
        "answered": 3,
        "groups": 2,
        "finished": 1,
        "clocks": 0,
        "left": 30,
    }
    assert (shown["scatter"]["dots"], shown["summaries"][0]["revenue"], len(lecture.results)) == ([], None, 0)
    last.bid(20)
    assert hall.host.is_stale  # at once, and not with the next news
    assert (len(lecture.projector["scatter"]["dots"]), len(lecture.results)) == (4, 4)


def test_a_silent_student_is_absent_at_the_deadline_and_a_robot_bids_in_the_seat(hall):
    lecture = Class(hall, 2, "second-price", PAIRS, robots=lambda value: 70, bid_time=20)
    ada, silent = lecture.begin()
    ada.bid(50)
    token = silent.sees["token"]
    lecture.wait(19.9)
    assert ada.phase == "bid"
    lecture.wait(0.2)
    assert silent.send("place-bid", token=token, amounts=[60]) == "refused.stale"
    results = lecture.results
    table = results[["absent", "won", "profit", "robot_rivals", "price", "revenue"]].to_numpy().tolist()
    assert table == [[False, False, 0, 1, 50, 50], [True, False, 0, 0, 50, 50]]
    assert results.bid.isna().tolist() == [False, True]
    assert len(lecture.projector["scatter"]["dots"]) == lecture.projector["summaries"][0]["absences"] == 1


def test_a_pass_is_a_bid_of_0_and_a_bid_is_final(hall):
    lecture = Class(hall, 2, "first-price", PAIRS)
    ada, ben = lecture.begin()
    ada.bid(0)
    ada.bid(0)  # a second press
    assert ada.act("place-bid", amounts=[5]) == "refused.stale"
    ben.bid(1)
    assert lecture.results[["bid", "absent"]].to_numpy().tolist() == [[0, False], [1, False]]


def test_a_class_that_never_answers_comes_to_its_end(hall):
    lecture = Class(hall, 3, ["first-price", "english", "once-around"], bid_time=10)
    lecture.wait(3 * (20 + 2 * (30 + 5)))
    assert (lecture.hosted.stage, len(lecture.results), lecture.results.absent.all()) == ("over", 18, True)
    assert [part["auctions"] for part in lecture.projector["summaries"]] == [0, 0, 0]


def test_the_rules_and_a_result_wait_for_their_readers_but_not_for_long_nor_for_the_absent(hall):
    lecture = Class(hall, 3, "first-price", rounds=3)
    ada, ben, cleo = lecture.students
    ada.act("ready")
    lecture.wait(59)
    assert (ada.phase, ada.is_asked, ben.is_asked) == ("rules", False, True)
    lecture.wait(1.1)
    ada.bid(1)
    ben.bid(1)
    lecture.wait(30)
    ada.act("ready")
    assert ada.phase == "result"
    ben.act("ready")
    assert (cleo.phase, cleo.sees["round"]) == ("bid", 2)


def test_a_latecomer_joins_the_next_round(hall):
    lecture = Class(hall, 1, "first-price", PAIRS)
    lecture.begin()
    late = lecture.join()
    assert (late.phase, late.sees["sale"], late.act("place-bid", amounts=[1])) == (
        "late",
        None,
        "refused.stale",
    )
    results = lecture.play().results
    assert results[["name", "round", "robot_rivals"]].sort_values(["round", "name"]).to_numpy().tolist() == [
        ["S0", 1, 1],
        ["S0", 2, 0],
        ["S1", 2, 0],
    ]


def test_who_is_offline_is_waited_for_once_and_comes_back_as_a_latecomer(hall):
    lecture = Class(hall, 2, "first-price", PAIRS, rounds=4)
    ada, ben = lecture.students
    ben.drop()
    lecture.play(rounds=3, students=[ada])
    assert hall.clock.now() < 2 * 30
    ben.connect()
    own = lecture.play().results.query("name == 'S1'")
    assert own[["round", "absent"]].to_numpy().tolist() == [[1, True], [4, False]]


@pytest.mark.parametrize("how", ["leaves", "is removed"])
def test_nobody_waits_for_a_student_who(hall, how):
    lecture = Class(hall, 2, "first-price", PAIRS)
    ada, ben = lecture.begin()
    ada.bid(10)
    if how == "leaves":
        ben.do("leave")
        ben.drop()
    else:
        hall.host.do("remove", member=ben.device.member.id)
    assert (ada.phase, sorted(lecture.results.name)) == ("result", ["S0", "S1"])
    assert len(lecture.play(students=[ada]).results) == 3


def test_more_time_and_a_pause_put_off_the_deadline(hall):
    lecture = Class(hall, 2, "first-price", PAIRS)
    ada, ben = lecture.begin()
    lecture.wait(10)
    lecture.steer("more-time").steer("pause").wait(1_000)
    ada.bid(10)
    assert (ben.sees["room"]["paused"], ben.sees["room"]["left"]) == (True, 20 + MORE_TIME)
    lecture.steer("resume").wait(19 + MORE_TIME)
    assert ben.phase == "bid"
    lecture.wait(2)
    assert ben.phase == "result"


def test_no_round_is_dealt_in_a_pause(hall):
    lecture = Class(hall, 1, "first-price").play(rounds=1).steer("pause")
    lecture.students[0].act("ready")
    lecture.wait(1_000)
    assert lecture.projector["round"] == 1
    assert lecture.steer("resume").projector["round"] == 2


@pytest.mark.parametrize(("action", "after"), [("close", (1, "result")), ("skip", (2, "rules"))])
def test_two_presses_close_one_round_or_skip_one_treatment(hall, action, after):
    lecture = Class(hall, 2, ["first-price"] * 3)
    lecture.begin()
    token = lecture.projector["token"]
    for _ in range(2):
        hall.host.do("steer", action=action, token=token)
    assert (lecture.projector["treatment"], lecture.projector["phase"]) == after


@pytest.mark.parametrize("action", ["skip", "stop"])
@pytest.mark.parametrize(
    "format", ["first-price", "once-around", "sequential-first-price", "dutch", "english"]
)
def test_what_was_played_is_kept_and_a_group_that_had_not_begun_is_not_absent(hall, format, action):
    lecture = Class(hall, 4, format, PAIRS, rounds=3).play(rounds=1)
    lecture.begin()[0].bid(33)
    results = lecture.steer(action).results
    assert (lecture.hosted.stage, results["round"].tolist()) == ("over", [1, 1, 1, 1, 2, 2])
    assert (results.bid[4], results.absent.sum()) == (33, 1)
    assert {student.phase for student in lecture.students} == {"debrief"}


@pytest.mark.parametrize("students", [1, 5, 13])
def test_strangers_meet_anew_in_as_few_groups_as_can_be(hall, students):
    results = Class(hall, students, "first-price", rounds=4).play().results
    sizes = results.groupby(["round", "group"]).size()
    assert (len(sizes), len(results)) == (4 * -(-students // 4), 4 * students)
    assert sizes.max() - sizes.min() <= 1
    assert (results.robot_rivals == 4 - results.groupby(["round", "group"]).name.transform("size")).all()
    assert len(set(map(frozenset, groups_in(results)))) > 1 or students == 1


def test_partners_stay_together_take_turns_and_give_a_latecomer_the_robots_seat(hall):
    lecture = Class(hall, 5, "once-around", lab.PrivateValues(3), rounds=4, groups="partners").play(rounds=3)
    first, *later = groups_in(lecture.results)
    assert later == [first, first]
    assert set(lecture.results.groupby("name").seat.nunique()) == {3}
    lecture.join()
    last = groups_in(lecture.play().results)[-1]
    assert ({group - {"S5"} for group in last}, set(map(len, last))) == (first, {3})


def test_the_whole_class_is_one_group_whatever_the_market_says(hall):
    lecture = Class(hall, 40, "first-price", lab.CommonValue(4), groups="all").play(rounds=1)
    lecture.join()
    rounds = lecture.play().results.groupby("round")
    assert rounds.bidders.first().tolist() == rounds.size().tolist() == [40, 41]
    assert (set(rounds.value.nunique()), set(lecture.results.robot_rivals)) == ({1}, {0})
    assert lecture.projector["treatments"][0]["bidders"] == 41


def test_a_class_past_the_largest_group_is_split_evenly(hall, monkeypatch):
    monkeypatch.setattr("modernart_widget.classroom.live.dealing.MOST_BIDDERS", 5)
    results = Class(hall, 7, "first-price", groups="all", rounds=1).play().results
    assert (sorted(results.groupby("group").size()), set(results.bidders)) == ([3, 4], {4})


def test_a_rule_that_fails_is_reported_and_its_bids_are_kept_but_count_nowhere(hall, monkeypatch):
    monkeypatch.setattr(solutions, "strategies", lambda *_: [TRUTHFUL] * 2)

    def rule(bids):
        if bids[0] == 77.7 and bids[1] == 12.3:
            raise ArithmeticError("not this")
        return [bids[1]]

    lecture = Class(hall, 2, lab.Sealed(rule), PAIRS)
    ada, ben = lecture.begin()
    ada.bid(77.7)
    ben.bid(12.3)
    assert "not this" in lecture.projector["fault"]
    assert "not this" not in str(ada.snapshot)
    results = lecture.play().results
    assert (results.bid[0], results.set_aside.tolist()) == (77.7, [True, True, False, False])
    assert results.equilibrium_bid[0] > 12.3
    assert results.equilibrium_profit[:2].tolist() == [0, 0]
    hall.host.do("show-leaders", on=True)
    assert sorted(dot["y"] for dot in lecture.projector["scatter"]["dots"]) == sorted(results.bid[2:])
    assert [leader["rounds"] for leader in lecture.projector["leaders"]] == [1, 1]


def hang(flag, answer):
    while flag.exists():
        pass
    return answer


@pytest.mark.usefixtures("unsolved")
@pytest.mark.parametrize("part", ["rule", "robot"])
def test_a_rule_or_a_robot_that_hangs_has_failed(hall, monkeypatch, tmp_path, part):
    monkeypatch.setattr(patience, "PATIENCE", 0.05)
    flag = tmp_path / "stuck"
    format = lab.Sealed(lambda bids: hang(flag, [bids[1]])) if part == "rule" else "second-price"
    robots = "naive" if part == "rule" else lambda value: hang(flag, 99)
    lecture = Class(hall, 1, format, PAIRS, robots=robots)
    (ada,) = lecture.begin()
    flag.touch()
    ada.bid(5)
    assert "no answer after 0.05 s" in lecture.projector["fault"]
    assert lecture.results[["bid", "won"]].to_numpy().tolist() == [[5, part == "robot"]]


def test_a_robot_that_fails_passes_and_can_be_mended(hall):
    lecture = Class(hall, 1, "first-price", PAIRS, robots=lambda value: 1 / (round(value, 1) != value) * 5)
    lecture.play(rounds=1)
    assert "ZeroDivisionError" in lecture.projector["fault"]
    assert Class(hall, 0, "first-price", PAIRS, robots=lambda value: 99).hosted is lecture.hosted
    assert (lecture.play().results.won.tolist(), lecture.projector["fault"]) == ([True, False], None)


def test_a_room_runs_one_thing_at_a_time_and_then_a_game_again(hall):
    lecture = Class(hall, 3, "first-price")
    other = Class(hall, 0, "dutch", start=False)
    screen = hall.host
    screen.device.about = other.hosted.id
    assert screen.send("steer", action="start", token=0) == "room.refused.busy"
    screen.device.about = None
    lecture.play()
    ada, *_ = hall.start()
    assert (ada.snapshot["experiment"], hall.news()["live"], hall.match.id) == (None, None, 3)
