"""The networks' weights: their shapes, where they start, and their file."""

from pathlib import Path

import numpy as np

from modernart_widget.bots.expert import rivals
from modernart_widget.bots.expert.features import describe
from modernart_widget.bots.expert.position import SLOTS, UNRANKED, Array
from modernart_widget.bots.expert.stakes import Stakes
from training import insider
from training.field import draw_field
from training.tables import draw_tables

ARTIST_UNITS, TABLE_UNITS, SEAT_UNITS, LOT_UNITS, BUMPS = 64, 96, 48, 64, 3

_PROFITS = ("to_come", "windfall")
_PROFITS_BY_ARTIST = tuple(f"{name}_by_artist" for name in _PROFITS)
HEADS = (
    *_PROFITS,
    *_PROFITS_BY_ARTIST,
    f"{insider.NAME}_gifts",
    "places",
    "luck",
    "mix",
    "centres",
    "widths",
    "gap",
    "who",
)
_WITHOUT_BIAS = (*_PROFITS_BY_ARTIST, "tell", "hear", "lot_to_seat", "keenest", "together", "who")
_READ_A_SUM = ("hear", "together")  # of five rows, so they start small


def feature_counts() -> dict[str, int]:
    rng, first = np.random.default_rng(0), np.zeros(1, int)
    tables, by_seat, one = draw_tables(rng, 1), np.ones((1, len(SLOTS))), np.ones(1)
    position, stakes = (
        tables.position(first, first),
        Stakes(by_seat, by_seat, one, one, np.ones((1, 2)), by_seat, by_seat),
    )
    artists, table = describe(position)
    question = rivals.ask_about(position, tables.memory, stakes)
    parts = {"artist": artists, "table": table, "seat": question.seats, "lot": question.lot}
    parts[insider.NAME] = insider.secrets(position, *draw_field(rng, tables.state), first)
    return {name: part.shape[-1] for name, part in parts.items()}


def first_weights(sizes: dict[str, int], rng: np.random.Generator) -> dict[str, Array]:
    """Random weights. `sizes` has the number of features of each first layer."""
    artist, table, seat, lot = ARTIST_UNITS, TABLE_UNITS, SEAT_UNITS, LOT_UNITS
    shapes = {
        "table0": (sizes["table"], table),
        "artist0": (sizes["artist"], artist),
        **{f"tell{depth}": (table, artist) for depth in (0, 1, 2)},
        **{f"artist{depth}": (artist, artist) for depth in (1, 2)},
        **{f"table{depth}": (table, table) for depth in (1, 2, 3)},
        **{f"hear{depth}": (artist, table) for depth in (1, 2, 3)},
        "places": (artist, UNRANKED + 1),
        **dict.fromkeys(_PROFITS, (table, len(SLOTS))),
        **dict.fromkeys(_PROFITS_BY_ARTIST, (artist, len(SLOTS))),
        "luck": (table, len(SLOTS)),
        "lot0": (sizes["lot"], lot),
        "seat0": (sizes["seat"], seat),
        "lot_to_seat": (lot, seat),
        "seat1": (seat, seat),
        **dict.fromkeys(("keenest", "together"), (seat, lot)),
        **dict.fromkeys(("lot1", "lot2"), (lot, lot)),
        **dict.fromkeys(("mix", "centres", "widths"), (lot, BUMPS)),
        "gap": (lot, 1),
        "who": (seat, 1),
        f"{insider.NAME}0": (sizes[insider.NAME], lot),
        f"{insider.NAME}1": (lot, lot),
        f"{insider.NAME}_gifts": (lot, len(SLOTS)),
    }
    weights = {}
    for name, (inputs, outputs) in shapes.items():
        gain = 0.0 if name in HEADS else 0.2 if name.startswith(_READ_A_SUM) else 0.8
        weights[name] = rng.normal(0, gain / inputs**0.5, (inputs, outputs)).astype(np.float32)
        if not name.startswith(_WITHOUT_BIAS):
            weights[f"{name}.bias"] = np.zeros(outputs, np.float32)
    weights["centres.bias"][:] = np.linspace(0.5, 1, BUMPS)
    weights["widths.bias"][:] = -2
    return weights


def teach(weights: dict[str, Array], known: dict[str, Array]) -> None:
    """Make `weights` answer as `known` do. Those may have fewer units, and lack the last features."""
    for name, part in known.items():
        weights[name][..., : part.shape[-1]] = 0
        weights[name][tuple(map(slice, part.shape))] = part


def load(path: Path) -> dict[str, Array]:
    with np.load(path) as stored:
        return {name: stored[name].astype(np.float32) for name in stored.files}


def save(weights: dict[str, Array], path: Path) -> None:
    halved = {name: array.astype(np.float16) for name, array in weights.items()}
    np.savez_compressed(path, allow_pickle=False, **halved)
