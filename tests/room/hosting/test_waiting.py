"""Nobody can stall a table, and nobody is passed over unwarned."""

import random

import modernart_widget as ma
from modernart_widget.room.hosting.deadlines import AWAY_TIME, READING_TIME
from modernart_widget.table.options import COUNTDOWN
from tests.room.hall import only


def moves(hall):
    return hall.game._move_count


def test_a_silent_person_is_warned_then_moved_for_then_stood_in_for_and_gets_the_seat_back(hall):
    ada, ben, cleo = hall.start(3, rules=only("once-around"), pace=1)
    hall.wait(45)
    ben.do("dismiss-error")
    assert (ben.presence(0)["left"], ben.presence(1)["left"], moves(hall)) == (15, None, 0)
    hall.wait(15)
    assert (moves(hall), ada.presence(0)["misses"], ada.presence(0)["stoodIn"]) == (1, 1, False)
    hall.play(lambda: hall.game.to_act == (0,), phones=[ben, cleo])
    hall.wait(60)
    assert (ada.presence(0)["stoodIn"], hall.game.balances[0]) == (True, 100_000)
    hall.play(lambda: hall.game.to_act == (0,), phones=[ben, cleo])
    before = moves(hall)
    hall.wait(3)
    assert moves(hall) > before
    ada.do("back")
    hall.play(lambda: hall.game.to_act == (0,), phones=[ben, cleo])
    before = moves(hall)
    hall.wait(59)
    assert (moves(hall), ada.presence(0)["misses"], hall.match.tables[0].made_for[0] >= 3) == (
        before,
        0,
        True,
    )


def test_who_is_away_has_less_time_and_a_return_gives_no_more_than_the_whole(hall):
    ada, ben, _ = hall.start(3)
    ada.drop()
    assert (ben.presence(0)["away"], ben.presence(0)["left"]) == (True, AWAY_TIME)
    for _ in range(5):
        hall.wait(10)
        ada.connect()
        ada.drop()
    assert (ben.presence(0)["left"], moves(hall)) == (10, 0)
    hall.wait(10)
    assert moves(hall) == 1


def test_a_returning_phone_takes_its_seat_from_the_bot(hall):
    ada, ben, cleo = hall.start(3, rules=only("sealed"), pace=1)
    ada.drop()
    while not ben.presence(0)["stoodIn"]:
        ben.take_turn(), cleo.take_turn(), hall.wait(AWAY_TIME)
    ada.connect()
    assert (ben.presence(0)["away"], ben.presence(0)["stoodIn"]) == (False, False)


def test_a_match_ends_though_everybody_has_gone(hall):
    hall.start(7, pace=0.8)
    for phone in hall.phones:
        phone.drop()
    hall.wait(3_600)
    assert (hall.match.stage, hall.clock.timers) == ("over", 0)


def test_a_late_timer_does_not_start_again(hall):
    hall.start(3)
    hall.clock.block(65)
    hall.wait()
    assert moves(hall) == 1


def test_an_open_auction_is_called_for_all_at_once_and_the_second_bid_is_told_so(hall):
    ada, ben, cleo = hall.start(3, rules=only("open"))
    ada.offer()
    assert (ben.move("bid", amount=5_000), cleo.move("bid", amount=5_000)) == (
        None,
        "room.refused.came-second",
    )
    assert cleo.reply.refused.facts == {"name": hall.game.players[1], "high_bid": 5_000}
    hall.wait(COUNTDOWN * 2 / 3)
    assert [phone.table["countdown"]["call"] for phone in (ada, ben, cleo)] == [2, 2, 2]
    assert cleo.move("bid", amount=6_000) is None
    hall.wait(COUNTDOWN)
    assert (ada.table["board"]["sale"]["seat"], ada.presence(0)["misses"]) == (2, 0)


def test_typing_cannot_put_off_the_hammer_for_ever(hall):
    ada, ben, cleo = hall.start(3, rules=only("open"))
    ada.offer()
    ben.move("bid", amount=5_000)
    sold = []
    for _ in range(4):
        hall.wait(COUNTDOWN - 1)
        sold.append(bool(hall.game.galleries[1]))
        cleo.do("typing")
    assert sold == [False, False, False, True]


def test_a_move_sent_twice_is_played_once(hall):
    ada, ben, _ = hall.start(3, rules=only("open"))
    ada.offer()
    token = ben.table["people"][0]["token"]
    assert [ben.move("bid", amount=5_000, token=token) for _ in range(2)] == [None, "refused.stale"]


def test_a_settlement_waits_for_everyone_but_not_for_ever(hall):
    phones = hall.start(3)
    hall.play(lambda: hall.game.tableau, random.Random(1))
    slow = next(phone for phone in phones if phone.seat not in hall.game.to_act)
    for phone in set(phones) - {slow}:
        phone.do("dismiss", round=1)
    assert hall.news()["match"]["tables"][0]["round"] == 1
    next_up = phones[hall.game.to_act[0]]
    hall.wait(READING_TIME - 1 - hall.clock.now())
    assert (next_up.snapshot["table"]["reading"]["seats"], next_up.table["settlement"]["round"]) == (
        [slow.seat],
        1,
    )
    assert next_up.move("offer", card=hall.game.hands[next_up.seat][0].id) == "room.refused.reading"
    hall.wait(1)
    assert (slow.table["settlement"], slow.presence(next_up.seat)["left"]) == (None, 60)


def test_each_reads_the_last_settlement_in_their_own_time(hall):
    ada, ben, _ = hall.start(3, rules=ma.Rules(rounds=1))
    hall.play()
    ada.do("dismiss", round=1)
    hall.wait(600)
    assert (ada.table["settlement"], ben.table["settlement"]["round"]) == (None, 1)


def test_a_pause_stops_people_bots_and_deadlines(hall):
    (ada,) = hall.start(1, rules=only("sealed"), pace=1)
    ada.offer()
    hall.host.do("pause", on=True)
    hall.wait(600)
    assert (ada.move("pass"), moves(hall), ada.presence(0)["left"]) == ("room.refused.paused", 1, None)
    hall.host.do("pause", on=False)
    assert ada.presence(0)["left"] == 60
    hall.wait(2)
    assert moves(hall) == 3
