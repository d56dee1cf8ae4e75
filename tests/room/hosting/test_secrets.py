"""No snapshot depends on another seat's cards, money, fist or order."""

import json
import random
import re

import msgspec
import pytest

import modernart_widget as ma
from modernart_widget.engine.cards import CARDS
from modernart_widget.engine.history import cards_shown
from tests.room.hall import only

CARD = re.compile("|".join(card.id for card in CARDS))


def check(hall, screen):
    """Returns how many cards it holds."""
    device = screen.device
    text = json.dumps([screen.snapshot, msgspec.to_builtins(hall.room.past_log(device))])
    table, found = device.watching or device.table, set(CARD.findall(text))
    if table is None:
        assert not found
        return 0
    game, seat = table.game, device.seats[0] if table is device.table else None
    known = {card for _, card in cards_shown(game.events)} | set(game.view(seat).hand)
    assert found <= {card.id for card in known}
    shown = [row["money"] is not None for row in screen.table["board"]["seats"]]
    assert shown == [game.over or place == seat for place in range(len(game.players))]
    assert all(hall.match.tables[row["table"] - 1].game.over for row in screen.snapshot["match"]["standings"])
    return len(found)


@pytest.mark.parametrize(("rules", "same_deal"), [("classic", False), (ma.Rules(mystery_hand=True), True)])
def test_every_snapshot_of_whole_games(hall, rules, same_deal):
    hall.start(5, seats=3, rules=rules, same_deal=same_deal)
    late, rng, cards = hall.phone("Late"), random.Random(1), 0
    late.do("watch", table=1)
    hall.host.do("watch", table=2)
    while hall.match.stage != "over":
        phone = rng.choice(hall.phones)
        phone.take_turn(rng)
        if phone.device.table and phone.device.table.game.over:
            phone.do("watch", table=rng.choice([1, 2]))
        hall.wait()
        cards += sum(check(hall, screen) for screen in (*hall.phones, hall.host) if screen.is_stale)
    assert cards > 10_000


@pytest.mark.parametrize("auction", ["sealed", "open"])
def test_a_fist_or_an_order_changes_nothing_that_the_others_get(hall, auction):
    hall.start(3)
    seen = []
    for number, amount in enumerate((17_000, 43_000), 1):
        hall.host.do("stop", match=number)
        ada, ben, cleo = hall.start(rules=only(auction), move_time=100 + number)
        hall.host.do("watch", table=1)
        ada.offer()
        if auction == "sealed":
            assert ben.move("bid", amount=amount) is None
        else:
            ben.do("order", seat=1, token=ben.table["people"][0]["token"], limit=amount)
        look = cleo.do("look")
        assert str(amount) in json.dumps(ben.snapshot)
        assert str(amount) not in json.dumps([cleo.snapshot, hall.host.snapshot])
        seen.append([cleo.table["board"], hall.host.table["board"], look.moves])
    assert seen[0] == seen[1]
