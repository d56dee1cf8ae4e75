"""A whole game in a room, by touch."""

import contextlib
import time

from playwright.sync_api import expect

import modernart_widget as ma
from tests.browser.room.projecting import Hall

AUCTIONS = {"open", "once-around", "sealed", "fixed-price", "double"}
WANTS_SOMETHING = "frame => frame.dataset.urgent === 'true' || frame.dataset.phase === 'settlement'"


def auction_of(card):
    return next(auction for auction in AUCTIONS if f"-{auction}-" in card)


def take_turn(phone, offered):
    """Sells by an auction that is new, else so as to end the round. Bids or buys if nobody has."""

    def worth(card):
        artist = card.split("-")[0]
        return auction_of(card) not in map(auction_of, offered), sum(it.startswith(artist) for it in offered)

    playable = phone(".hand button[data-playable=true] .card")
    if cards := playable.evaluate_all("cards => cards.map(card => card.dataset.card)"):
        offered.append(max(cards, key=worth))
        phone.play_card(offered[-1])
    elif phone.button("buy").count():
        phone.answer("buy")
    elif phone.phase in ("open", "once-around") and phone("input[name=amount]").input_value() == "1,000":
        phone.answer("bid")
    else:
        phone.take_turn()


def test_three_phones_and_a_projector_play_all_five_auctions(party):
    with contextlib.closing(Hall(party.browser, party.folder)) as hall:
        phones = ada, ben, cleo = (
            party.phone("Ada", reduced_motion=None),
            party.phone("Ben"),
            party.phone("Cleo"),
        )
        expect(hall(".member")).to_have_count(3)
        expect(ada(".guests li")).to_have_text(["Ada", "Ben", "Cleo"])
        match = party.room.game(rules=ma.Rules(rounds=1), seed=19, move_time=600)
        hall.show(match)
        hall.click("start")
        hall(".board").wait_for()

        offered, phases, deadline = [], set(), time.monotonic() + 300

        def play(until):
            while not until():
                assert time.monotonic() < deadline
                for phone in phones:
                    if phone.frame.evaluate(WANTS_SOMETHING):
                        phases.add(phone.phase)
                        take_turn(phone, offered)

        play(until=lambda: len(offered) >= 3)
        ben.line.cut()
        ben.dialog("offline").wait_for()
        for screen in (ada, cleo, hall):
            expect(screen(".seat[data-mark=away] .name")).to_have_text("Ben")
        assert hall(".hand, .fan, .money").count() == 0
        ben.line.mend()
        ben.wait_until_online()
        expect(hall(".seat[data-mark]")).to_have_count(0)
        play(until=lambda: all(phone.phase == "over" for phone in phones))

        assert phases >= AUCTIONS
        (game,) = match.games
        assert match.over
        assert match.standings["missed"].sum() == 0
        assert set(match.sales().query("price > 0")["auction"]) >= AUCTIONS - {"double"}
        for screen in (*phones, hall):
            expect(screen.frame).to_contain_text(f"{max(game.balances):,}")
        with cleo.page.expect_download() as download:
            cleo.click("download")
        assert ma.Game.load(download.value.path()).events == game.events
