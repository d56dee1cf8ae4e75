"""The same screens as a widget, in the notebook of somebody who has called `ma.join`."""

from playwright.sync_api import expect

import modernart_widget as ma
from tests.browser.checks import violations
from tests.browser.player import Player, value


def test_a_seat_in_a_notebook_plays_and_says_when_the_room_has_closed(party, lab):
    notebook = lab([f"import modernart_widget as ma\nseat = ma.join({party.room.url!r}, name='Ada')\nseat"])
    notebook.run(0)
    ada = Player(notebook.page).arrive()
    expect(ada("h2")).to_have_text("Welcome, Ada")
    assert violations(notebook.page) == []

    match = party.room.game(rules=ma.Rules(auction="sealed"), seed=1, pace=0, move_time=600)
    match.start()
    ada.play_card()
    ada.wait_for_phase("sealed")
    ada.type_amount("4")
    ada.answer("bid")
    expect(ada(".log .fists")).to_contain_text("Ada 4,000")
    assert "Your move" not in notebook.page.title()

    assert ada.wait_for_turn() == "sealed"
    ada.answering(lambda: notebook.py("seat.play(ma.Bid(7_000))"))
    expect(ada(".log .fists").filter(has_text="Ada 7,000")).to_have_count(1)
    made = [
        move[1:] for move in match.games[0].to_dict()["moves"] if move[0] == value(notebook, "seat.view.seat")
    ]
    assert made[1:] == [["bid", 4_000], ["bid", 7_000]]

    party.room.close()
    ada("[data-dialog=closed]").wait_for()
    assert notebook.page.errors == []
