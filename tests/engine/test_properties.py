import pickle
import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import modernart_widget as ma
from modernart_widget.engine.cards import CARDS
from tests.engine.playing import TABLES, fields, play_on, positions, random_move, snapshot

MOST_MOVES = 5_000
DEALS = {3: (10, 6, 6, 0), 4: (9, 4, 4, 0), 5: (8, 3, 3, 0)}

# The quick run takes every seventh, which still meets each edition, switch and way to sell.
every_table = pytest.mark.parametrize(
    ("seed", "seats", "rules"),
    [
        pytest.param(seed, *table, id=f"{table[0]}-{table[1]}", marks=[pytest.mark.slow] if seed % 7 else [])
        for seed, table in enumerate(TABLES)
    ],
)


def deal(seats, rules):
    return DEALS[5 if rules.edition == "blitz" else seats + rules.mystery_hand]


def holders(seats, rules):
    """Who each place in the deck is dealt to, and in which round."""
    hands = range(seats + rules.mystery_hand)
    return [
        (hand, round)
        for round, size in enumerate(deal(seats, rules), 1)
        for hand in hands
        for _ in range(size)
    ]


class Auditor:
    """Keeps its own books from the public events alone, by the rules as they are written."""

    def __init__(self, game):
        self.game, self.rules, seats = game, game.rules, len(game.players)
        self.places = list(zip(holders(seats, game.rules), game.to_dict()["deck"], strict=False))
        self.money = [game.rules.money] * seats
        self.hands = [[] for _ in range(seats + 1)]
        self.galleries = [[] for _ in range(seats)]
        self.played, self.columns, self.owed = Counter(), Counter(), []
        self.read = 0

    def check(self):
        game, events = self.game, self.game.events
        for event in events[self.read :]:
            getattr(self, type(event).__name__)(event)
        self.read = len(events)
        assert not self.owed
        assert list(game.balances) == self.money
        assert all(money >= 0 and money % 1000 == 0 for money in self.money)
        assert [[card.id for card in hand] for hand in game.hands] == self.hands[:-1]
        assert list(map(list, game.galleries)) == self.galleries
        assert Counter(game.played) == self.played
        assert max(game.played.values()) < 5

    def show(self, hand, card):
        self.hands[hand].remove(card.id)
        self.played[card.artist] += 1

    def RoundStarted(self, event):
        for (hand, round), card in self.places:
            if round == event.round:
                self.hands[hand].append(card)

    def Moved(self, event):
        if isinstance(event.move, ma.Offer):
            self.opener = event.seat
        if isinstance(event.move, ma.Offer | ma.AddCard):
            self.show(event.seat, event.move.card)

    def Revealed(self, event):
        assert event.card.id == self.hands[-1][0]
        self.show(-1, event.card)

    def FistClosed(self, event):
        assert event.seat not in self.game.to_act or not self.game.view(None).lot

    def FistsOpened(self, event):
        assert all(0 <= bid <= money for bid, money in zip(event.bids, self.money, strict=True))

    def Sold(self, event):
        self.galleries[event.buyer] += event.lot
        shares = Counter({event.auctioneer: event.price})
        if self.rules.split_double:
            half = event.price // 2000 * 1000
            shares[event.auctioneer] -= half
            shares[self.opener] += half
        self.owed += [
            (event.buyer, None if seat == event.buyer else seat, share)
            for seat, share in shares.items()
            if share
        ]

    def Settled(self, event):
        assert max(self.played.values(), default=0) == 5 or not any(self.hands[:-1])
        ranked = sorted(
            (artist for artist in ma.Artist if self.played[artist]), key=lambda a: -self.played[a]
        )
        tiles = Counter(dict(zip(ranked, (30_000, 20_000, 10_000), strict=False)))
        assert (Counter(event.played), Counter(event.tiles)) == (self.played, tiles)
        self.columns += tiles
        for seat, gallery in enumerate(self.galleries):
            if due := sum(self.columns[card.artist] for card in gallery if card.artist in tiles):
                self.owed.append((None, seat, due))
            gallery.clear()
        self.played.clear()

    def Paid(self, event):
        self.owed.remove((event.payer, event.payee, event.amount))
        if event.payer is not None:
            self.money[event.payer] -= event.amount
        if event.payee is not None:
            self.money[event.payee] += event.amount


def audit(game, rng):
    auditor = Auditor(game)
    for _ in range(MOST_MOVES):
        auditor.check()
        if game.over:
            break
        game.play(*random_move(game, rng))
    assert game.over
    assert game.round == len(game.tableau) == game.rules.rounds
    assert {game.balances[seat] for seat in game.winners} == {max(game.balances)}
    assert len(game.winners) == game.balances.count(max(game.balances))


@every_table
def test_cards_and_money_are_conserved_and_the_game_ends(seed, seats, rules):
    audit(ma.Game(seats, rules=rules, seed=seed), random.Random(seed))


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from(TABLES), st.integers(1, 4), st.sampled_from([1, 2, 7, 100, 1000]), st.integers(0, 2**70)
)
def test_short_poor_and_rich_games_keep_the_books_too(table, rounds, thousands, seed):
    seats, base = table
    switches = {"split_double": base.split_double, "mystery_hand": base.mystery_hand, "auction": base.auction}
    rules = ma.Rules(base.edition, rounds=rounds, money=thousands * 1000, **switches)
    audit(ma.Game(seats, rules=rules, seed=seed), random.Random(seed))


def candidates(game, seat, rng):
    money, high = game.balances[seat], game.view(None).high_bid
    amounts = [-1000, 0, 12, 1000, 1500, high, high + 1000, money, money + 1000, 2000.0, True, "1000", None]
    cards = [*game.hands[seat][:4], *rng.sample(CARDS, 2), "no-such-card", None]
    yield from (ma.Pass(), ma.Buy(), ma.Reveal(), None, "pass", ma.Pass, ma.Move())
    yield from (kind(amount) for kind in (ma.Bid, ma.SetPrice) for amount in amounts)
    yield from (kind(card) for kind in (ma.Offer, ma.AddCard) for card in cards)


@every_table
def test_exactly_the_legal_moves_are_accepted_and_an_illegal_one_changes_nothing(seed, seats, rules):
    rng = random.Random(seed)
    for game in positions(seats, rules, seed, every=90):
        before = snapshot(game)
        for seat in range(seats):
            assert bool(game.legal_moves(seat)) == (seat in game.to_act)
            for move in candidates(game, seat, rng):
                if move in game.legal_moves(seat):
                    game.copy().play(seat, move)
                else:
                    with pytest.raises(ma.IllegalMove):
                        game.play(seat, move)
        assert snapshot(game) == before


@every_table
def test_undo_and_loading_give_the_same_game(seed, seats, rules, tmp_path):
    rng = random.Random(seed)
    for game in positions(seats, rules, seed, every=90):
        before = snapshot(game)
        assert snapshot(ma.Game.from_dict(game.to_dict())) == before
        if not game.over:
            game.play(*random_move(game, rng))
            game.undo()
            assert snapshot(game) == before
    game.save(tmp_path / "game.json")
    assert snapshot(ma.Game.load(tmp_path / "game.json")) == before


def with_other_secrets(game, seat, rng):
    """The same record, but for the cards that this seat has not seen and the others' closed fists."""
    record = game.to_dict()
    unseen = [card.id for card in game.view(seat).unseen]
    swap = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))
    record["deck"] = [swap.get(card, card) for card in record["deck"]]
    for back, event in enumerate(reversed(game.events), 1):
        if not isinstance(event, ma.events.FistClosed):
            break
        if event.seat != seat:
            amount = rng.randrange(0, game.balances[event.seat] + 1, 1000)
            record["moves"][-back] = [event.seat, "bid", amount] if amount else [event.seat, "pass"]
    return ma.Game.from_dict(record)


@every_table
def test_a_view_does_not_change_when_only_what_is_hidden_from_it_does(seed, seats, rules):
    rng = random.Random(seed)
    for game in positions(seats, rules, seed, every=90):
        seat = rng.choice([None, *range(seats)])
        other = with_other_secrets(game, seat, rng)
        assert other.to_dict()["deck"] != game.to_dict()["deck"] or len(game.view(seat).unseen) < 6
        view, twin = game.view(seat), other.view(seat)
        assert view == twin
        assert fields(view) == fields(twin)
        assert (repr(view), view._repr_html_()) == (repr(twin), twin._repr_html_())


@every_table
def test_a_sample_has_the_same_view_and_is_a_game_that_could_have_been_played(seed, seats, rules):
    rng = random.Random(seed)
    for game in positions(seats, rules, seed, every=120):
        seat = rng.choice([None, *range(seats)])
        sample = game.view(seat).sample(rng)
        assert fields(sample.view(seat)) == fields(game.view(seat))
        assert sample.view(seat) == game.view(seat)
        assert snapshot(ma.Game.from_dict(sample.to_dict())) == snapshot(sample)
        assert play_on(sample.copy(), seed).over
        if moves := sample.to_dict()["moves"]:
            sample.undo()
            assert sample.to_dict()["moves"] == moves[:-1]


@every_table
def test_a_view_and_a_copy_stay_as_they_were_while_the_game_goes_on(seed, seats, rules):
    game, rng, kept = ma.Game(seats, rules=rules, seed=seed), random.Random(seed), []
    while not game.over:
        if rng.random() < 0.02:
            view = game.view(rng.choice(game.to_act))
            kept.append((view, pickle.dumps(fields(view)), game.copy(), game.to_dict()))
        game.play(*random_move(game, rng))
    for view, then, copy, record in kept:
        assert fields(view) == pickle.loads(then)
        assert copy.to_dict() == record
