"""What each player has been willing to pay at this table, as a share of each yardstick.

A bid shows that a player's limit is at least so much, and a pass that it is at most so much. Each lot
pulls the remembered share towards that range, and old lots fade.
"""

from typing import NamedTuple

import numpy as np

from tests.benchmarks.frozen.position import FIXED_PRICE, SLOTS, Array
from tests.benchmarks.frozen.yardsticks import ESTIMATE, YARDSTICKS

# A player is remembered apart in each role: the four selling formats, and these three.
OWN_LOT, ASKING, ANY_FORMAT = 4, 5, 6
ROLES = 7
NO_CEILING = 1e6

_TALLIES = _PAID, _WORTH, _MISSED = 0, 1, 2
_FIRST_SHARE, _FIRST_DOUBT = 0.75, 0.25  # what is supposed of a stranger
_FIRST_WEIGHT = 8.0  # as if seen on a lot of this worth
_WELL_KNOWN = 60.0  # after lots of this worth, a player counts as half known
_FADING = 0.07  # with each telling lot
_WILDEST = 4.0


class Evidence(NamedTuple):
    """What one auction showed."""

    worth: Array  # (yardstick)
    roles: Array  # (seat)
    floor: Array  # (seat): the limit was at least this
    ceiling: Array  # (seat): and at most this


class Impression(NamedTuple):
    """A player's way of bidding. Each is (seat, yardstick)."""

    share: Array
    doubt: Array  # how far off that share has been, as a share
    known: Array  # from 0 for a stranger towards 1


def blank(count: int) -> Array:
    """(seat, role, tally, yardstick): the memory of tables where nothing has been sold."""
    return np.zeros((count, len(SLOTS), ROLES, len(_TALLIES), len(YARDSTICKS)), np.float32)


def roles_in(form: Array, auctioneer: Array) -> Array:
    """(seat): the role that each seat has in an auction."""
    selling = np.where(form == FIXED_PRICE, ASKING, OWN_LOT)
    return np.where(auctioneer[:, None] == SLOTS, selling[:, None], form[:, None])


def _impression(tallies: Array, first_share: Array | float) -> Impression:
    worth = tallies[..., _WORTH, :]
    share = (tallies[..., _PAID, :] + _FIRST_WEIGHT * first_share) / (worth + _FIRST_WEIGHT)
    seen = worth[..., ESTIMATE, None]
    doubt = (tallies[..., _MISSED, :] + _FIRST_WEIGHT * _FIRST_DOUBT) / (seen + _FIRST_WEIGHT)
    return Impression(np.minimum(share, _WILDEST), np.minimum(doubt, _WILDEST), worth / (worth + _WELL_KNOWN))


def in_general(memory: Array) -> Impression:
    return _impression(memory[:, :, ANY_FORMAT], _FIRST_SHARE)


def in_role(memory: Array, roles: Array, general: Impression) -> Impression:
    """Until a player has been seen in a role, the general impression stands in."""
    return _impression(memory[np.arange(len(memory))[:, None], SLOTS, roles], general.share)


def remember(memory: Array, evidence: Evidence) -> Array:
    """The memory after one more auction."""
    general, rows = in_general(memory), np.arange(len(memory))[:, None]
    after = memory.copy()
    after[rows, SLOTS, evidence.roles] = _tally(
        memory[rows, SLOTS, evidence.roles], in_role(memory, evidence.roles, general), evidence
    )
    bidders = evidence.roles < OWN_LOT
    after[:, :, ANY_FORMAT][bidders] = _tally(memory[:, :, ANY_FORMAT], general, evidence)[bidders]
    return after


def _tally(tallies: Array, impression: Impression, evidence: Evidence) -> Array:
    worth, floor, ceiling = evidence.worth[:, None], evidence.floor[..., None], evidence.ceiling[..., None]
    expected = impression.share * worth
    # Cut the range that was expected down to the range that was seen. The more is cut, the more was learned.
    reach = 2 * impression.doubt * worth[..., ESTIMATE, None] + 1
    middle = np.minimum(np.maximum(expected, floor), ceiling)
    low, high = np.maximum(floor, middle - reach), np.minimum(ceiling, middle + reach)
    weight = np.where(
        floor > 0, 1 - (high - low) / (2 * reach), np.maximum(middle + reach - high, 0) / (2 * reach)
    )
    weight = np.where(ceiling <= floor, 1, weight)[..., None, :]
    limit = (low + high) / 2
    seen = np.stack([limit, np.broadcast_to(worth, limit.shape), np.abs(limit - expected)], axis=-2)
    tallied: Array = tallies * (1 - _FADING * weight) + weight * seen
    return tallied


def habits(memory: Array) -> Array:
    """(seat, habit): the part of the memory that bears on how the rest of the game will go."""
    general = in_general(memory)
    selling = _impression(memory[:, :, OWN_LOT:ANY_FORMAT], general.share[:, :, None])
    parts = [general.share - _FIRST_SHARE, general.doubt, general.known[..., ESTIMATE, None]]
    return np.concatenate([*parts, selling.share[..., ESTIMATE] - _FIRST_SHARE], axis=-1).clip(max=1.5)
