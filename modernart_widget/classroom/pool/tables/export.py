"""An outside table's bids as a DataFrame, and as a CSV file that `lab.pool` reads back."""

import csv
import io
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from modernart_widget.analysis.export import GameFrame
from modernart_widget.classroom import theory
from modernart_widget.classroom.pool.tables.terms import Entry, Terms
from modernart_widget.classroom.results.record import _cell, _name_cell

_OUTCOMES = {"won": "boolean", "price": "float64", "value": "float64", "profit": "float64"}


def to_frame(entries: Sequence[Entry], terms: Terms) -> pd.DataFrame:
    """An outcome that the table does not hold has no column: empty cells would add up to 0."""
    auction, found = terms.auction, terms.theory
    kinds: dict[str, Any] = {
        "name": str,
        "round": int,
        "seat": int,
        "signal": float,
        "bid": float,
    } | _OUTCOMES
    frame = GameFrame([entry[: len(kinds)] for entry in entries], columns=list(kinds)).astype(kinds)
    unknown = [column for column in _OUTCOMES if frame[column].isna().all()]
    frame["equilibrium_bid"] = np.nan
    if found and not (auction.clock == "rising" and not auction.market._private):  # that reads the dropouts
        for seat in frame.seat.unique():
            signals = frame.signal[frame.seat == seat]
            frame.loc[signals.index, "equilibrium_bid"] = theory.bids_of(
                auction, found.bidders[seat], signals.to_numpy()
            )
    frame.insert(2, "format", auction.name)
    frame = frame.drop(columns=unknown if any(terms.kinds) else [*unknown, "seat"])
    frame = frame.assign(bidders=auction.buyers, reserve=auction.reserve, market=repr(auction.market))
    marks = [entry.set_aside for entry in entries]
    return frame.assign(set_aside=marks) if any(marks) else frame


def to_csv(frame: pd.DataFrame) -> str:
    """With a byte order mark, and names that a spreadsheet takes as text, like a results file."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(frame.columns)
    for name, *others in frame.astype(object).to_numpy().tolist():
        writer.writerow([_name_cell(name), *(_cell(None if pd.isna(cell) else cell) for cell in others)])
    return "\ufeff" + text.getvalue()
