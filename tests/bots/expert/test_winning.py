"""Weighing the ways that a round can end."""

import numpy as np
import pytest

import modernart_widget as ma
from modernart_widget.bots.expert.outlook import Outlook, pay_by_place
from modernart_widget.bots.expert.position import ME, SLOTS
from modernart_widget.bots.expert.reading import notes_for, position_of
from modernart_widget.bots.expert.winning import IN_MONEY, TO_WIN, stand
from modernart_widget.bots.expert.yardsticks import worth_after_one_more
from modernart_widget.bots.valuation import prospects

YOKO, KRYPTO = (list(ma.Artist).index(artist) for artist in ("yoko", "krypto"))
ONE_DECISION = np.zeros(2, np.intp)


def seen_from(view):
    return position_of(view, notes_for(view))


def open_round(ahead_by):
    """Two rows of one decision, in which every ranking is as likely as any other."""
    position = seen_from(ma.Game(4, seed=1).view(0)).take(ONE_DECISION)
    chances = np.broadcast_to(np.float32([0.2, 0.2, 0.2, 0.4]), (2, 5, 4))
    fortunes = np.float32(100 + ahead_by * (SLOTS == ME)) * position.present
    pays = (chances * pay_by_place(position.columns)).sum(2)
    luck, rivals = np.full_like(fortunes, 12), position.present & (SLOTS != ME)
    return position, Outlook(chances, pays, fortunes, np.zeros_like(fortunes), luck, rivals)


def gain_from_a_gamble(ahead_by, temper):
    """Two Yokos in place of what they pay on average."""
    position, outlook = open_round(ahead_by)
    position.galleries[1, YOKO, ME] = 2
    safe, risky = stand(position, outlook, ONE_DECISION, temper.for_bids()).lead
    return risky - safe


def test_a_fair_gamble_is_worth_money_to_who_trails_and_costs_who_leads():
    assert gain_from_a_gamble(-40, TO_WIN) > 1
    assert gain_from_a_gamble(60, TO_WIN) < -1
    assert gain_from_a_gamble(-40, IN_MONEY) == pytest.approx(0, abs=1e-3)


@pytest.mark.parametrize("ahead_by", [-40, 0, 60])
def test_a_lead_reads_as_thousands(ahead_by):
    position, outlook = open_round(ahead_by)
    outlook.fortunes[1, ME] += 3
    standing = stand(position, outlook, ONE_DECISION, TO_WIN)
    assert np.diff(standing.lead) == pytest.approx(3, abs=0.01)
    assert standing.threats[0] == pytest.approx([0, 1 / 3, 1 / 3, 1 / 3, 0], abs=1e-3)


def test_buying_a_lot_is_not_credited_with_what_the_table_gives_away():
    _, outlook = open_round(0)
    windfall = np.float32([[8, 0, 0, 0, 0], [2, 0, 0, 0, 0]])
    told = outlook._replace(fortunes=outlook.fortunes + windfall, windfall=windfall)
    assert told.with_windfalls_alike(ONE_DECISION).fortunes[:, ME].tolist() == [105, 105]


def test_the_worth_after_one_more_card_is_the_public_estimate_in_thousands():
    played, columns = np.array([[1, 2, 0, 0, 4]] * 2), np.full((2, 5), 20.0)
    ranked, tile = prospects((1, 3, 0, 0, 4))[YOKO]
    expected = [tile / 1_000 + 20 * ranked, 50]
    assert worth_after_one_more(played, columns, np.array([YOKO, KRYPTO])) == pytest.approx(expected)
