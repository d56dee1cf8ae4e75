"""Splits the payoff at a rank into terms, each of which depends on the bidder and mainly one rival.

Start with all rivals' bids as low as the rank allows. Then put each bid that matters in its place, from the
best down, and note what that changes. If the rule is a sum of parts, each change depends on one rival alone,
whose chances are known exactly. Otherwise it also depends on those already placed, who are sampled.
"""

from typing import NamedTuple

import numpy as np
from scipy.stats import qmc

from modernart_widget.lab._numbers import Array, Places

PASS = -1  # the step below the lowest


class Term(NamedTuple):
    """The bids before and after one is placed, for each pair of the bidder's `own` step and the `rival`'s."""

    rank: int
    place: int  # the rival's. One term of each rank has no rival, and places the bidder.
    own: Places
    rival: Places
    steps: Array  # of the bids that matter, by [bid, after or before, pair, sample]; they may be fractions
    rows: Places  # for each place, the bid that stands in it: its own, or the next below that matters

    @property
    def has_rival(self) -> bool:
        return self.place != self.rank

    @property
    def ahead(self) -> int:
        """How many other rivals are ahead of this one."""
        return self.place - (self.place > self.rank)


def terms_of(
    depends_on: dict[int, list[int]], seats: int, widths: Array, samples: int, rng: np.random.Generator
) -> list[Term]:
    """`widths` are the shares of the bids that fall on each step."""
    return [
        _term(rank, place, places, seats, widths, samples, rng)
        for rank, places in depends_on.items()
        for place in places
    ]


def calls(depends_on: dict[int, list[int]], size: int) -> int:
    """About how many auctions the rule settles for one sample of the terms and their derivatives."""
    return sum((len(places) + 1) * (size + (len(places) - 1) * size**2) for places in depends_on.values())


def _term(
    rank: int,
    place: int,
    places: list[int],
    seats: int,
    widths: Array,
    samples: int,
    rng: np.random.Generator,
) -> Term:
    size, has_rival = len(widths), place != rank
    own = rival = np.arange(size)
    if has_rival:
        own, rival = np.tril_indices(size) if place > rank else np.triu_indices(size)
    earlier = [other for other in places if has_rival and rank != other < place]
    steps = np.empty((len(places), 1 + has_rival, len(own), samples if earlier else 1))
    steps[:] = np.where(np.array(places)[:, None] <= rank, own, PASS)[:, None, :, None]
    # A rival on the bidder's own step is in the upper or the lower half of it.
    theirs = np.clip(rival + (rival == own) * np.sign(rank - place) / 4, 0, size - 1)
    steps[places.index(place), 0] = theirs[:, None]
    if earlier:
        shares = np.cumsum(widths) - widths / 2
        mine, theirs = (np.interp(each, np.arange(size), shares)[:, None] for each in (own, theirs))
        points = qmc.Halton(place, seed=rng).random(size * samples).T.reshape(place, size, samples)
        above, between = np.sort(points[:rank], axis=0), np.sort(points[rank + 1 :], axis=0)
        for other in earlier:
            if other < rank:
                share = 1 - (1 - np.maximum(mine, theirs)) * above[other, rival]
            else:
                share = mine - (mine - theirs) * between[other - rank - 1, rival]
            steps[places.index(other)] = np.interp(share, shares, np.arange(size))
    return Term(rank, place, own, rival, steps, np.searchsorted(places, np.arange(seats)))
