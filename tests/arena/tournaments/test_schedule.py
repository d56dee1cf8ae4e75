import itertools
from collections import Counter

import pytest

from modernart_widget.arena.tournaments.schedule import against_panel, all_against_all

FIELDS = list(itertools.product([2, 3, 4, 5, 6, 7, 13, 30, 31], [3, 4, 5], [1, 50, 400]))


def fixtures(schedule):
    return [schedule[number] for number in range(len(schedule))]


@pytest.mark.parametrize(("entrants", "seats", "games"), FIELDS)
def test_everyone_has_the_same_number_of_games_and_of_each_seat(entrants, seats, games):
    lineups = [fixture.lineup for fixture in fixtures(all_against_all(entrants, seats, games))]
    played = Counter(player for lineup in lineups for player in set(lineup))
    taken = Counter(place for lineup in lineups for place in enumerate(lineup))
    assert len(played) == entrants and len(set(played.values())) == 1
    assert games <= played[0] < games + seats * seats
    assert len(taken) == entrants * seats and len(set(taken.values())) == 1
    assert all(len(set(lineup)) == min(entrants, seats) for lineup in lineups)


@pytest.mark.parametrize(("entrants", "seats", "games"), FIELDS)
def test_every_pair_meets_about_as_often_and_sits_side_by_side_about_as_often(entrants, seats, games):
    tables = [lineup for _, lineup in all_against_all(entrants, seats, games).tables]
    met = Counter(pair for lineup in tables for pair in itertools.combinations(sorted(lineup), 2))
    beside = Counter(pair for lineup in tables for pair in itertools.pairwise(lineup + lineup[:1]))
    meetings = [met[pair] for pair in itertools.combinations(range(entrants), 2)]
    neighbours = [beside[pair] for pair in itertools.permutations(range(entrants), 2)]
    assert max(meetings) - min(meetings) <= 3
    assert max(neighbours) - min(neighbours) <= 4


def test_each_deal_is_played_in_every_rotation():
    first = [fixture for fixture in fixtures(all_against_all(4, 4, 8)) if fixture.deal == 0]
    assert [fixture.lineup for fixture in first] == [(0, 1, 2, 3), (1, 2, 3, 0), (2, 3, 0, 1), (3, 0, 1, 2)]


@pytest.mark.parametrize("panel", [1, 2, 3, 7])
def test_against_a_panel_all_entrants_have_the_same_deals_seats_and_opponents(panel):
    schedule = against_panel(3, panel, 4, 100)
    met = [
        [
            (f.deal, ["me" if p == entrant else p for p in f.lineup])
            for f in fixtures(schedule)
            if entrant in f.lineup
        ]
        for entrant in range(3)
    ]
    assert met[0] == met[1] == met[2] and len(met[0]) == 100
    assert {player for _, lineup in met[0] for player in lineup} == {"me", *range(3, 3 + panel)}
