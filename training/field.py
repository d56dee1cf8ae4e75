"""The opponents that Expert trains against: tables of scripted players, each with its own random traits."""

import numpy as np

from modernart_widget.bots.dealer import ASKING_SHARE, SHARES
from modernart_widget.bots.expert.position import DOUBLE, FORMATS, SLOTS, Array
from modernart_widget.bots.habits import GOING_RATE

TRAITS = np.dtype(
    [
        # What it thinks a lot is worth: a blend of these five.
        ("trusts_today", "f4"),  # what the lot would pay if the round ended now
        ("trusts_estimate", "f4"),
        ("trusts_sampling", "f4"),
        ("trusts_best_case", "f4"),  # what it would pay if its artist came first
        ("trusts_cash", "f4"),  # a part of its own money, whatever the lot
        ("hand_pull", "f4"),  # in its estimate, how much of a card played each extra card in hand is
        ("running_low", "f4"),  # and how many more than a fair share it takes for that
        ("herding", "f4"),  # in its samples, how much likelier an artist is for each card on the table
        ("samples", "i8"),
        ("samples_cards", "?"),  # whether it also samples to choose a card
        # What it bids, as shares of that worth.
        ("share", "f4", DOUBLE),  # by format
        ("own_lot", "f4", DOUBLE),  # multiplies the share
        ("asking", "f4"),
        ("by_round", "f4", 4),  # multiplies everything
        ("loyalty", "f4"),  # more for each painting by the artist that it owns
        ("whim", "f4"),  # the spread of a random factor, drawn for each lot
        ("wild", "f4"),  # the chance of a limit that is any part of its money
        ("stride", "f4"),  # in an open auction, the part of the gap to its limit that it raises by
        # How it scores the cards that it could play.
        ("likes_lead", "f4"),
        ("likes_sale", "f4"),
        ("likes_long_suit", "f4"),
        ("likes_leader", "f4"),
        ("likes_doubles", "f4"),
        ("card_whim", "f4"),
        ("adds_anyway", "f4"),  # the chance of adding a second card without a thought
    ]
)

# How often a table is all Experts, two Experts, one among clones, and one among strangers.
TABLE_KINDS = (0.14, 0.05, 0.63, 0.18)
_ALL_EXPERTS, _TWO_EXPERTS, _CLONES, _STRANGERS = range(len(TABLE_KINDS))
# How many of the scripted players imitate `Dealer`, and how many under the options that classes play.
_DEALERS, _DEALERS_IN_LESSONS = 0.1, 0.6


def draw_field(rng: np.random.Generator, tables: Array) -> tuple[Array, Array]:
    """(seat): whether an Expert sits there, and the traits if not. `tables` are records of `tables.TABLE`."""
    seats, count = tables["seats"], len(tables)
    kind = rng.choice(len(TABLE_KINDS), count, p=TABLE_KINDS)
    traits = draw_traits(rng, count * len(SLOTS)).reshape(count, len(SLOTS))
    for_a_lesson = (tables["rounds_left"] == 0) | (tables["only_format"] != DOUBLE)
    dealers = rng.random(traits.shape) < np.where(for_a_lesson, _DEALERS_IN_LESSONS, _DEALERS)[:, None]
    traits[dealers] = like_dealer(seats[dealers.nonzero()[0]])
    traits[kind == _CLONES] = traits[kind == _CLONES, :1]
    present = seats[:, None] > SLOTS
    order = np.where(present, rng.random(present.shape), 2).argsort(1).argsort(1)
    experts = np.select([kind == _ALL_EXPERTS, kind == _TWO_EXPERTS], [seats, 2], 1)
    return order < experts[:, None], traits


def like_dealer(seats: Array) -> Array:
    """`Dealer`'s traits at tables of these sizes."""
    traits = np.zeros(len(seats), TRAITS)
    traits["trusts_estimate"] = traits["by_round"] = traits["likes_lead"] = 1
    traits["hand_pull"], traits["running_low"] = 0.3, 0.7
    traits["share"] = [SHARES[form] for form in FORMATS[:DOUBLE]]
    traits["own_lot"] = (seats / (2 * seats - 1))[:, None] / traits["share"]
    traits["asking"], traits["stride"] = ASKING_SHARE, 1 / 3
    traits["likes_sale"], traits["card_whim"] = 0.6 * GOING_RATE, 0.01
    return traits


def draw_traits(rng: np.random.Generator, count: int) -> Array:
    traits = np.zeros(count, TRAITS)
    _draw_beliefs(rng, traits)
    _draw_bidding(rng, traits)
    _draw_card_play(rng, traits)
    _sharpen_samplers(rng, traits)
    return traits


def _sharpen_samplers(rng: np.random.Generator, traits: Array) -> None:
    """Most samplers make no careless mistakes. They are the hardest opponents short of Expert."""
    traits["samples"] = 24
    sharp = (traits["trusts_sampling"] == 1) & (rng.random(len(traits)) < 0.7)
    chosen, count = traits[sharp], int(sharp.sum())
    share = rng.triangular(0.72, 0.95, 1.06, count)
    chosen["samples"], chosen["samples_cards"] = 64, True
    chosen["share"] = share[:, None] * _sometimes(rng, 0.5, rng.uniform(0.82, 1.05, (count, DOUBLE)), 1)
    chosen["own_lot"] = rng.uniform(0.46, 0.7, (count, 1))
    chosen["asking"] = share * rng.uniform(0.8, 1.02, count)
    chosen["stride"] = rng.choice([1 / 3, 0, 0.15], count, p=[0.5, 0.4, 0.1])
    chosen["by_round"] = chosen["likes_lead"] = 1
    chosen["likes_sale"], chosen["card_whim"] = rng.uniform(0.5, 1.1, count), 0.01
    for name in ("whim", "wild", "loyalty", "likes_long_suit", "likes_leader", "likes_doubles"):
        chosen[name] = 0
    chosen["herding"] *= rng.random(count) < 0.5
    traits[sharp] = chosen


def _sometimes(rng: np.random.Generator, chance: float, unusual: Array, usual: Array | float) -> Array:
    these = rng.random(len(unusual)) < chance
    return np.where(these.reshape(-1, *[1] * (unusual.ndim - 1)), unusual, usual)


def _draw_beliefs(rng: np.random.Generator, traits: Array) -> None:
    names = ("today", "estimate", "sampling", "best_case", "cash")
    popularity = np.array([0.14, 0.26, 0.57, 0.02, 0.01])
    pure = np.eye(len(names))[rng.choice(len(names), len(traits), p=popularity)]
    blend = _sometimes(rng, 0.2, rng.dirichlet(3 * popularity, len(traits)), pure)
    for name, trust in zip(names, blend.T, strict=True):
        traits[f"trusts_{name}"] = trust
    traits["herding"] = _sometimes(rng, 0.5, rng.uniform(0, 0.8, len(traits)), 0)
    traits["hand_pull"] = _sometimes(rng, 0.5, rng.uniform(0, 0.6, len(traits)), 0.3)
    traits["running_low"] = _sometimes(rng, 0.4, rng.uniform(0, 1, len(traits)), 0.7)


def _draw_bidding(rng: np.random.Generator, traits: Array) -> None:
    count = len(traits)
    sensible = rng.uniform(0.62, 1.03, count)
    share = np.where(
        rng.random(count) < 0.12 + 0.6 * traits["trusts_today"],
        rng.triangular(0.15, 0.7, 1.55, count),
        sensible,
    )
    traits["share"] = share[:, None] * _sometimes(rng, 0.45, rng.uniform(0.75, 1.12, (count, DOUBLE)), 1)
    knows_better = rng.random(count) < 0.75 - 0.5 * traits["trusts_today"]
    traits["own_lot"] = np.where(knows_better, rng.triangular(0.4, 0.5, 0.95, count), 1)[:, None]
    traits["asking"] = share * _sometimes(rng, 0.5, rng.uniform(0.5, 1.15, count), 1)
    traits["by_round"] = _sometimes(rng, 0.15, np.exp(rng.normal(0, 0.25, (count, 4))), 1)
    traits["loyalty"] = _sometimes(rng, 0.25, rng.uniform(0, 0.15, count), 0)
    traits["whim"] = _sometimes(rng, 0.35, rng.uniform(0, 0.55, count) ** 2, 0)
    traits["wild"] = _sometimes(rng, 0.04, rng.choice([0.05, 0.2, 1], count), 0)
    traits["stride"] = rng.choice([1 / 3, 0, 0.15, 0.6, 1], count, p=[0.62, 0.2, 0.08, 0.05, 0.05])


def _draw_card_play(rng: np.random.Generator, traits: Array) -> None:
    count = len(traits)
    thoughtful = rng.random(count) < 0.72
    traits["likes_lead"] = np.where(thoughtful, 1, _sometimes(rng, 0.4, rng.random(count), 0))
    traits["likes_sale"] = np.where(
        thoughtful,
        _sometimes(rng, 0.6, rng.uniform(0.1, 1.3, count), 0.6 * GOING_RATE),
        _sometimes(rng, 0.4, rng.random(count), 0),
    )
    traits["likes_long_suit"] = _sometimes(rng, 0.5, rng.uniform(0, 8, count), 0) * ~thoughtful
    traits["likes_leader"] = _sometimes(rng, 0.3, rng.uniform(-3, 8, count), 0) * ~thoughtful
    traits["likes_doubles"] = _sometimes(rng, 0.3, rng.uniform(-15, 5, count), 0)
    traits["card_whim"] = _sometimes(rng, 0.5, rng.exponential(2.5, count), 0) + 0.01
    traits["adds_anyway"] = _sometimes(rng, 0.5, rng.choice([1, 1, 1, 0.5], count), 0)
