"""The baseline that Expert is measured against: a plain sampler. It is frozen: do not improve it.

It finishes the round a hundred times with plausible cards, and bids a fixed share of the mean payout.
It leans on nothing in the package that may get better, only on the rules.

    python -m tests.benchmarks.baseline      # the self-play that settled its share
"""

import numpy as np

import modernart_widget as ma
from tests.benchmarks.matches import win_share

SAMPLES = 100
SHARE = 0.95
ASKING = 0.9  # of its limit, since it must buy at that price if nobody else does

ARTISTS = list(ma.Artist)
COLUMN = {artist: column for column, artist in enumerate(ARTISTS)}
FIFTH = 5
LONGEST_ROUND = 21

# The five counts are the hexadecimal digits of one number, so that adding a card is one addition.
# With 3 added to each, a digit's top bit is set by the fifth card.
DIGITS = 16 ** np.arange(len(ARTISTS))
THREES, TOP_BITS = 3 * DIGITS.sum(), 8 * DIGITS.sum()
TILE_BY_PLACE = np.array([30_000, 20_000, 10_000, 0, 0])


def finishes(view, played, piles, seller, rng):
    """(sample, artist): the counts once the seats left of `seller` have played random cards in turn."""
    sizes = list(view.hand_sizes)
    sizes[view.seat] = len(piles[0])
    seats = [(seller + step) % len(sizes) for step in range(1, len(sizes) + 1)]
    turns = [seat for lap in range(max(sizes)) for seat in seats if sizes[seat] > lap]
    if not turns or max(played) == FIFTH:
        return np.array([played])
    mine = np.array(turns[: LONGEST_ROUND - sum(played)]) == view.seat
    cards = np.empty((SAMPLES, len(mine)), int)
    for slots, pile in zip((mine, ~mine), piles, strict=True):
        cards[:, slots] = pile[rng.random((SAMPLES, len(pile))).argsort(1)[:, : slots.sum()]]
    course = cards.cumsum(1) + DIGITS @ played
    ended = (course + THREES) & TOP_BITS > 0
    ended[:, -1] = True
    return course[np.arange(SAMPLES), ended.argmax(1), None] // DIGITS % 16


def as_pile(cards):
    return DIGITS[[COLUMN[card.artist] for card in cards]]


class Baseline(ma.Bot):
    """Pays a share of the sampled payout, and plays the card with the best sampled lead.

    On its own lot it pays half as much, since buying gives up the sale.
    """

    def __init__(self, share=SHARE, asking=ASKING):
        super().__init__()
        self.share, self.asking = share, asking
        self.appraised = self.unseen = self.generator = None

    def payouts(self, view, played, hand, seller):
        self.generator = self.generator or np.random.default_rng(self.rng.getrandbits(64))
        if self.unseen is None or self.unseen[0] is not view:
            self.unseen = view, as_pile(view.unseen)
        counts = finishes(view, played, (as_pile(hand), self.unseen[1]), seller, self.generator)
        tiles = TILE_BY_PLACE[(-counts).argsort(1, kind="stable").argsort(1)] * (counts > 0)
        earlier = [sum(row[artist] for row in view.tableau) for artist in ARTISTS]
        return (((tiles + earlier) * (tiles > 0)).sum(0) / len(counts)).tolist()

    def worth(self, view):
        if self.appraised is None or self.appraised[0] != view.lot:
            pays = self.payouts(view, list(view.played.values()), view.hand, view.auctioneer)
            self.appraised = view.lot, len(view.lot) * pays[COLUMN[view.artist]]
        return self.appraised[1]

    def choose_limit(self, view):
        return self.share * self.worth(view) / (2 if view.is_auctioneer else 1)

    def choose_price(self, view):
        return self.asking * self.share * self.worth(view)

    def lead_after(self, view, cards):
        """Its gallery against the average rival's once it has played `cards`, and their proceeds."""
        played = [
            count + sum(card.artist == artist for card in cards) for artist, count in view.played.items()
        ]
        hand = [card for card in view.hand if card not in cards]
        pays = self.payouts(view, played, hand, view.seat)
        worths = [sum(pays[COLUMN[card.artist]] for card in gallery) for gallery in view.galleries]
        lead = worths[view.seat] - (sum(worths) - worths[view.seat]) / (len(worths) - 1)
        if max(played) < FIFTH and cards[-1].auction != "double":
            lead += self.share * len(cards) * pays[COLUMN[cards[0].artist]]
        return lead

    def choose_offer(self, view):
        lots = []
        for artist in ARTISTS:
            doubles = [card for card in view.hand if card.artist == artist and card.auction == "double"]
            singles = [card for card in view.hand if card.artist == artist and card.auction != "double"]
            room = FIFTH - view.played[artist]
            if lot := (doubles[:1] + singles[:1] if room > 2 else (singles + doubles)[:1]):
                lots.append(lot)
        return max(lots, key=lambda lot: self.lead_after(view, lot))[0]

    def choose_second_card(self, view):
        return next((move.card for move in view.legal_moves if isinstance(move, ma.AddCard)), None)

    def choose_reveal(self, view):
        return False


def main(games=400):
    print(f"One sampler against three, {games} games each. Par is 25%.")
    for table in (0.85, 0.95, 1.05):
        for own in (table - 0.1, table + 0.1):
            share = win_share(Baseline(own), Baseline(table), games=games)
            print(f"{own:.2f} against {table:.2f}: {share}", flush=True)


if __name__ == "__main__":
    main()
