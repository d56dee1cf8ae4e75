"""Playing the round out, and weighing the ways that it can end."""

from dataclasses import replace

import numpy as np
import pytest

import modernart_widget as ma
from modernart_widget.bots import Dealer
from modernart_widget.bots.expert import playouts
from modernart_widget.bots.expert.outlook import Outlook, pay_by_place
from modernart_widget.bots.expert.position import ME, SLOTS
from modernart_widget.bots.expert.reading import notes_for, position_of
from modernart_widget.bots.expert.winning import IN_MONEY, TO_WIN, stand
from modernart_widget.bots.expert.yardsticks import worth_after_one_more
from modernart_widget.bots.valuation import prospects
from tests.bots.scenes import one_card_from_the_end, views_of

YOKO, KRYPTO = (list(ma.Artist).index(artist) for artist in ("yoko", "krypto"))
ONE_DECISION = np.zeros(2, np.intp)


def seen_from(view):
    return position_of(view, notes_for(view))


@pytest.fixture(scope="module")
def positions():
    rules = ma.Rules("classic", mystery_hand=True)
    games = [ma.play_game([Dealer] * 3, rules=rules, seed=1), ma.play_game([Dealer] * 5, seed=2)]
    return [seen_from(view) for game in games for view in views_of(game, every=29)]


def test_the_sampled_hands_are_ones_that_the_rivals_could_hold(positions):
    for position in positions:
        held, doubles = (part[:, :, 0] for part in playouts._deal(position))
        assert (held.sum(1) == position.hand_sizes[0, :, None]).all()
        assert (held[ME] == position.hand[0].sum(1)[:, None]).all()
        assert (doubles[1:].sum(0) <= position.unseen_doubles[0, :, None]).all()
        singles = position.unseen[0] - position.unseen_doubles[0]
        assert ((held - doubles)[1:].sum(0) <= singles[:, None]).all()


def test_each_playout_ends_in_a_ranking_and_leaves_the_position_alone(positions):
    for position in positions:
        before = position.take(np.zeros(1, np.intp))
        ended = playouts.play_out(position)[0]
        assert ended.sum(1) == pytest.approx(1)
        assert ended[:, 0].sum() == pytest.approx(1)
        assert (ended[:, 1:3].sum(0) < 1.0001).all()
        assert np.array_equal(playouts.play_out(before)[0], ended)
        assert all(np.array_equal(getattr(before, it), getattr(position, it)) for it in position.__slots__)


def test_in_a_playout_the_owner_of_four_paintings_plays_the_fifth():
    mine, theirs = (playouts.play_out(seen_from(one_card_from_the_end(owner).view(0)))[0] for owner in (0, 1))
    assert mine[KRYPTO, 0] == 1
    assert theirs[KRYPTO, 0] < 0.9  # I hold it back, though its owner may have another


def test_with_one_card_left_in_all_hands_the_ending_is_certain():
    position = seen_from(one_card_from_the_end(0).view(0))
    position.played[:], position.hand[:], position.hand_sizes[:] = [2, 1, 0, 3, 1], 0, SLOTS == ME
    position.hand[0, KRYPTO, 0] = 1
    ended = playouts.play_out(position)[0]
    assert ended.argmax(1).tolist() == [1, 3, 3, 0, 2]
    assert ended.max(1) == pytest.approx(1)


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


def test_playouts_that_favour_an_artist_enrich_its_owner():
    position, outlook = open_round(0)
    position = replace(position, galleries=np.zeros_like(position.galleries))
    position.galleries[:, YOKO, 2] = 1
    played_out = outlook.chances[:1].copy()
    played_out[0, YOKO] = [1, 0, 0, 0]
    gains = outlook.heeding(position, played_out, ONE_DECISION).fortunes - outlook.fortunes
    assert 0 < gains[0, 2] < 30 - outlook.pays[0, YOKO]
    assert np.count_nonzero(gains[0].round(3)) == 1


def test_the_worth_after_one_more_card_is_the_public_estimate_in_thousands():
    played, columns = np.array([[1, 2, 0, 0, 4]] * 2), np.full((2, 5), 20.0)
    ranked, tile = prospects((1, 3, 0, 0, 4))[YOKO]
    expected = [tile / 1_000 + 20 * ranked, 50]
    assert worth_after_one_more(played, columns, np.array([YOKO, KRYPTO])) == pytest.approx(expected)
