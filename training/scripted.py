"""How a scripted player decides, given its traits. `table` is one record of `tables.TABLE`."""

from typing import Any

import numpy as np

from modernart_widget.bots.expert.cardplay import NO_CARD
from modernart_widget.bots.expert.position import DOUBLE, FIXED_PRICE, Array
from modernart_widget.bots.expert.yardsticks import AS_IT_STANDS, ESTIMATE, RANKED, TILE
from modernart_widget.engine.rules import CARDS_TO_END_ROUND as FIFTH
from training.compiled import compiled

Record = Any

_ARTISTS = 5
_FIRST_TILE, _TILE_STEP = 30, 10
_FEW_CARDS = 8
_CASH_SHARE = 0.2


@compiled
def _pays_now(played: Array, artist: int, earlier: float) -> float:
    ahead = 0
    for other in range(_ARTISTS):
        if played[other] > played[artist] or (played[other] == played[artist] and other < artist):
            ahead += 1
    tile = _FIRST_TILE - _TILE_STEP * ahead
    return tile + earlier if tile > 0 and played[artist] > 0 else 0.0


@compiled
def _pays(played: Array, artist: int, earlier: float, yardstick: int) -> float:
    code = 0
    for count in played:
        if count >= FIFTH:
            return _pays_now(played, artist, earlier)
        code = code * FIFTH + int(count)
    return float(TILE[code, artist, yardstick] + RANKED[code, artist, yardstick] * earlier)


@compiled
def _sampled_payouts(table: Record, seat: int, traits: Record, artist: int, cards: int) -> Array:
    """(artist): play more `cards` of mine, then finish the round with my own and unseen ones in turn."""
    held, start, counts = table["hands"][seat].sum(axis=1), table["played"].copy(), table["hand_sizes"].copy()
    unseen, seats, herding = table["unplayed"].sum(axis=1) - held, table["seats"], traits["herding"]
    counts[seat] -= min(cards, held[artist])
    held[artist] -= min(cards, held[artist])
    start[artist] += cards
    played, mine, theirs, sizes = start.copy(), held.copy(), unseen.copy(), counts.copy()
    total, cards_left = np.zeros(_ARTISTS), int(counts.sum())
    for _ in range(traits["samples"]):
        for i in range(_ARTISTS):  # there are as many seats as artists
            played[i], mine[i], theirs[i], sizes[i] = start[i], held[i], unseen[i], counts[i]
        turn = seat if cards else table["turn"]
        for _ in range(cards_left):
            turn = turn + 1 if turn + 1 < seats else 0
            while sizes[turn] == 0:
                turn = turn + 1 if turn + 1 < seats else 0
            odds = 0.0
            for other in range(_ARTISTS):
                odds += (mine[other] if turn == seat else theirs[other]) * (1 + herding * played[other])
            odds *= np.random.random()
            card = 0
            for other in range(_ARTISTS - 1):
                odds -= (mine[other] if turn == seat else theirs[other]) * (1 + herding * played[other])
                card += odds >= 0
            mine[card] -= turn == seat
            theirs[card] -= turn != seat
            sizes[turn] -= 1
            played[card] += 1
            if played[card] == FIFTH:
                break
        for other in range(0 if cards else artist, _ARTISTS if cards else artist + 1):
            total[other] += _pays_now(played, other, table["columns"][other])
    mean: Array = total / traits["samples"]
    return mean


@compiled
def _believed_worth(table: Record, seat: int, traits: Record) -> float:
    artist, played = table["lot_artist"], table["played"].copy()
    earlier = table["columns"][artist]
    today = _pays(played, artist, earlier, AS_IT_STANDS)
    worth = traits["trusts_today"] * today
    worth += traits["trusts_best_case"] * (earlier + _FIRST_TILE)
    worth += traits["trusts_cash"] * _CASH_SHARE * table["money"][seat]
    if traits["trusts_sampling"] > 0.01:
        worth += traits["trusts_sampling"] * _sampled_payouts(table, seat, traits, artist, 0)[artist]
    rough = _pays(played, artist, earlier, ESTIMATE)
    surplus = (
        table["hands"][seat, artist].sum() - table["hand_sizes"][seat] / _ARTISTS - traits["running_low"]
    )
    played[artist] += 1
    rough += min(traits["hand_pull"] * surplus, 1) * (_pays(played, artist, earlier, ESTIMATE) - rough)
    rough += max(1 - table["hand_sizes"].sum() / _FEW_CARDS, 0) * (today - rough)
    return float((worth + traits["trusts_estimate"] * max(rough, 0)) * table["lot_size"])


@compiled
def limit(table: Record, seat: int, traits: Record) -> int:
    """The most that it pays, or the price that it asks."""
    form, money = table["lot_format"], table["money"][seat]
    if np.random.random() < traits["wild"]:
        return int(np.random.random() * money)
    share = traits["share"][form]
    if seat == table["turn"]:
        share = traits["asking"] if form == FIXED_PRICE else share * traits["own_lot"][form]
    share *= traits["by_round"][table["round"]] * np.exp(traits["whim"] * np.random.randn())
    share *= 1 + traits["loyalty"] * table["galleries"][table["lot_artist"], seat]
    return int(min(share * _believed_worth(table, seat, traits), money))


@compiled
def _score(table: Record, seat: int, traits: Record, artist: int, cards: int, sold: int) -> float:
    played, seats = table["played"].copy(), table["seats"]
    played[artist] = min(played[artist] + cards, FIFTH)
    score, sampling = 0.0, traits["samples_cards"] and cards > 0 and played[artist] < FIFTH
    sampled = _sampled_payouts(table, seat, traits, artist, cards) if sampling else np.zeros(_ARTISTS)
    for other in range(_ARTISTS):
        pays = sampled[other] if sampling else _pays(played, other, table["columns"][other], ESTIMATE)
        owners = table["galleries"][other]
        score += traits["likes_lead"] * pays * (owners[seat] - (owners.sum() - owners[seat]) / (seats - 1))
        if other == artist and played[artist] < FIFTH:
            score += traits["likes_sale"] * pays * sold
    return score


@compiled
def _any_single(hand: Array) -> int:
    """The format of a random card that is not a double."""
    place = np.random.random() * hand[:DOUBLE].sum()
    for form in range(DOUBLE):
        place -= hand[form]
        if place < 0:
            return form
    return NO_CARD


@compiled
def offer(table: Record, seat: int, traits: Record) -> tuple[int, int]:
    """The artist and format of its card."""
    best, choice = -np.inf, (0, 0)
    for artist in range(_ARTISTS):
        hand = table["hands"][seat, artist]
        single = _any_single(hand)
        liking = traits["likes_long_suit"] * hand.sum() + traits["likes_leader"] * table["played"][artist]
        for form in (single, DOUBLE):
            if form == NO_CARD or hand[form] == 0:
                continue
            if form == DOUBLE and single != NO_CARD and table["played"][artist] + 2 >= FIFTH:
                continue  # it would waste two cards on ending the round
            score = liking + traits["card_whim"] * np.random.randn()
            if form == DOUBLE:
                score += traits["likes_doubles"]
                score += _score(table, seat, traits, artist, 2, 0 if single == NO_CARD else 2)
            else:
                score += _score(table, seat, traits, artist, 1, 1)
            if score > best:
                best, choice = score, (artist, form)
    return choice


@compiled
def second_card(table: Record, seat: int, traits: Record) -> int:
    """The format of the card that it adds, or NO_CARD."""
    artist = table["lot_artist"]
    form = _any_single(table["hands"][seat, artist])
    if form == NO_CARD or np.random.random() < traits["adds_anyway"]:
        return form
    pays_off = _score(table, seat, traits, artist, 1, 2) >= _score(table, seat, traits, artist, 0, 0)
    return form if pays_off else NO_CARD


@compiled
def offers(tables: Array, traits: Array, rows: Array) -> Array:
    cards = np.zeros((len(rows), 2), np.int64)
    for i, row in enumerate(rows):
        seat = tables[row]["turn"]
        cards[i, 0], cards[i, 1] = offer(tables[row], seat, traits[row, seat])
    return cards


@compiled
def second_cards(tables: Array, traits: Array, rows: Array, seats: Array) -> Array:
    forms = np.zeros(len(rows), np.int64)
    for i, row in enumerate(rows):
        forms[i] = second_card(tables[row], seats[i], traits[row, seats[i]])
    return forms


@compiled
def limits(tables: Array, traits: Array, rows: Array, seats: Array) -> Array:
    amounts = np.zeros(len(rows), np.int64)
    for i, row in enumerate(rows):
        amounts[i] = limit(tables[row], seats[i], traits[row, seats[i]])
    return amounts
