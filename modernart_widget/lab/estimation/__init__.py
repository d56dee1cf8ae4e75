"""`lab.estimate_values`: the values behind first-price bids."""

import warnings
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from modernart_widget._numbers import count
from modernart_widget._spelling import brief, checks_keywords
from modernart_widget.lab._numbers import MOST_MONEY, Array
from modernart_widget.lab.estimation.inversion import FEWEST_TO_TRUST, invert
from modernart_widget.lab.markets import MOST_BIDDERS

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FEWEST_BIDS, _FEWEST_AMOUNTS = 10, 5
_DOUBTS = ("", "near an edge", "values fall", "pass", "missing")
_NONE, _EDGE, _FALLS, _PASS, _MISSING = range(len(_DOUBTS))
_BINS, _MOST_DOTS = 30, 2000


@checks_keywords
def estimate_values(bids: Any, bidders: int) -> "EstimatedValues":
    """The private values behind the bids of first-price auctions with this many alike, risk-neutral bidders.

    `bids` has the losing bids too: a list, an array, a Series, or a DataFrame with a row for each auction.
    0 is a pass, and None or NaN a bid that was not recorded.
    """
    bidders = count("bidders", bidders, 2, MOST_BIDDERS)
    if isinstance(bids, pd.DataFrame):
        _check_columns(list(bids.columns), bidders)
    amounts = _amounts(bids)
    made = amounts[amounts > 0]
    if len(made) < _FEWEST_BIDS:
        raise ValueError(
            f"It takes at least {_FEWEST_BIDS} bids that are not passes, but there are {len(made)}."
        )
    if (different := len(np.unique(made))) < _FEWEST_AMOUNTS:
        raise ValueError(
            f"It takes bids of at least {_FEWEST_AMOUNTS} different amounts, but there are {different}."
        )
    result = EstimatedValues(bids, amounts, bidders)
    if alarm := result._alarm():
        warnings.warn(alarm, stacklevel=3)
    return result


def _check_columns(titles: list[Any], bidders: int) -> None:
    """A column of values, or of the auctions' numbers, would be taken for bids."""
    words = [str(title).strip().lower() for title in titles]
    if len(titles) > 1 and "bid" in words:
        title = titles[words.index("bid")]
        raise ValueError(f"bids has a column {title!r} among others. Give only that one: frame[{title!r}].")
    advice = f"Of {brief(titles, 100)}, give only those that hold bids."
    if len(titles) > bidders:
        raise ValueError(f"bids has {len(titles)} columns, but there are {bidders} bidders. {advice}")
    if len({"bid" in word for word in words}) > 1:
        raise ValueError(
            f"Only some of the columns are named as bids. {advice} If all do, give frame.values."
        )


def _amounts(bids: Any) -> Array:
    """In the shape in which they were given, with NaN for a gap."""
    cells = (
        np.asarray(bids)
        if isinstance(bids, np.ndarray | pd.Series | pd.DataFrame)
        else np.array(bids, object)
    )
    if not cells.ndim:
        raise TypeError(f"bids must be a list, an array, a Series or a DataFrame, not {brief(bids)}.")
    if cells.dtype.kind not in "iuf":
        cells = np.array([_amount(cell) for cell in cells.flat]).reshape(cells.shape)
    amounts: Array = np.where(np.ma.getmask(bids), np.nan, cells) if np.ma.isMA(bids) else cells.astype(float)
    if (odd := amounts[(amounts < 0) | (amounts > MOST_MONEY)]).size:
        raise ValueError(f"bids holds {odd[0]:g}, which is no bid. A pass is 0, and a gap is None or NaN.")
    return amounts


def _amount(cell: Any) -> float:
    if np.ndim(cell):
        raise ValueError(
            "The auctions in bids differ in length. Fill them up with 0 for a pass, or None for a gap."
        )
    if pd.isna(cell) or not str(cell).strip():
        return np.nan
    try:
        return float(str(cell))
    except ValueError:
        raise ValueError(
            f"bids holds {brief(cell)}, which is not a number. A pass is 0, and a gap is None or NaN."
        ) from None


class EstimatedValues:
    """What `estimate_values` found. `values` and `trusted` have the shape, order and index of the bids."""

    def __init__(self, given: Any, bids: Array, bidders: int) -> None:
        self._axes: Any = given.axes if isinstance(given, pd.Series | pd.DataFrame) else None
        self._bids, self._bidders, made = bids, bidders, bids > 0
        found = invert(bids[made], int((bids == 0).sum()), bidders)
        self._values, self._errors = np.full((2, *bids.shape), np.nan)
        self._values[made], self._errors[made] = found.values, found.errors
        self._doubts = np.where(bids == 0, _PASS, _MISSING)
        self._doubts[made] = np.select([found.near_edge, found.falling], [_EDGE, _FALLS], _NONE)

    @property
    def values(self) -> Any:
        """The value behind each bid, trusted or not. NaN for a pass or a gap."""
        return self._labelled(self._values.copy(), "value")

    @property
    def trusted(self) -> Any:
        """True where the value can be relied on."""
        return self._labelled(self._doubts == _NONE, "trusted")

    @property
    def frame(self) -> pd.DataFrame:
        """A row for each bid: its value, that value's standard error, whether it is trusted, and why not."""
        axes = self._axes or [pd.RangeIndex(length) for length in self._bids.shape]
        flat = [axis.to_flat_index() for axis in axes]
        doubts = self._doubts.ravel()
        columns = {"bid": self._bids.ravel(), "value": self._values.ravel(), "se": self._errors.ravel()}
        return pd.DataFrame(
            columns | {"trusted": doubts == _NONE, "doubt": np.array(_DOUBTS, object)[doubts]},
            index=axes[0] if len(axes) == 1 else pd.MultiIndex.from_product(flat),
        )

    def plot(self) -> "Figure":
        """Each bid against its value, and how the values are spread. What is not trusted is marked."""
        from modernart_widget.lab.plots import GUIDE, SEAT_COLOURS, NotebookFigure, label_axes

        figure = NotebookFigure(figsize=(10, 4.2), layout="constrained")
        pairs, spread = figure.subplots(1, 2)
        made = self._bids > 0
        bids, values, doubts = self._bids[made], self._values[made], self._doubts[made]
        # An estimate at the edge of a long tail would squeeze all the others into a corner.
        low, high = np.quantile(values, [0.1, 0.9])
        far = values > high + 1.5 * (high - low)
        left_out = f" ({far.sum():,} off the chart)" * bool(far.any())
        figure.suptitle(f"Values behind {len(bids):,} first-price bids, {self._bidders} bidders{left_out}")
        colours = {_NONE: SEAT_COLOURS[0], _EDGE: GUIDE, _FALLS: SEAT_COLOURS[5]}
        kinds = [doubt for doubt in colours if (doubts[~far] == doubt).any()]
        labels = [f"not trusted: {_DOUBTS[doubt]}" if doubt else "trusted" for doubt in kinds]
        shown = np.argsort(bids)[:: -(-len(bids) // _MOST_DOTS)]
        for doubt, label in zip(kinds, labels, strict=True):
            own = shown[(doubts[shown] == doubt) & ~far[shown]]
            pairs.scatter(values[own], bids[own], s=12, color=colours[doubt], linewidths=0, label=label)
        ends = [bids.min(), bids[~far].max()]
        pairs.plot(ends, ends, color=GUIDE, linestyle=":", linewidth=1, label="bid = value", zorder=0)
        label_axes(pairs, "estimated value", "bid", "best")
        bins = np.linspace(ends[0], values[~far].max(), min(_BINS, round(len(bids) ** 0.5)) + 1)
        parts = [values[doubts == doubt] for doubt in kinds]
        spread.hist(parts, bins, stacked=True, color=[colours[doubt] for doubt in kinds], label=labels)
        spread.hist(bids, bins, histtype="step", color="black", label="the bids themselves")
        spread.set_ylim(0, spread.get_ylim()[1] * 1.3)
        label_axes(spread, "estimated value", "number of bids", "upper right")
        return figure

    def __repr__(self) -> str:
        counts = np.bincount(self._doubts.ravel(), minlength=len(_DOUBTS))
        lines = [f"Values behind {counts[:_PASS].sum():,} first-price bids, {self._bidders} bidders"]
        if (trusted := self._doubts == _NONE).any():
            bids, values = _span(self._bids[trusted]), _span(self._values[trusted])
            lines.append(f"  trusted       {counts[_NONE]:,} bids from {bids}, with values from {values}")
            edge, middle = self._bids[self._doubts == _EDGE], np.median(self._bids[trusted])
            sides = [
                f"{len(side):,} from {_span(side)}"
                for side in (edge[edge < middle], edge[edge > middle])
                if len(side)
            ]
            lines.append(f"  near an edge  {', and '.join(sides)}: not trusted")
        if counts[_PASS] or counts[_MISSING]:
            lines.append(f"  no value      passes: {counts[_PASS]:,}, missing: {counts[_MISSING]:,}")
        return "\n".join([*lines, *filter(None, [self._alarm()])])

    def _alarm(self) -> str | None:
        if (falling := self._bids[self._doubts == _FALLS]).size:
            return (
                f"No equilibrium of alike, risk-neutral bidders gives these bids: from {_span(falling)}, "
                "some higher bids come out with lower values. Those are not trusted, and all are in doubt."
            )
        if (self._doubts == _NONE).any():
            return None
        if (self._bids > 0).sum() < FEWEST_TO_TRUST:
            return f"No value is trusted: that takes at least {FEWEST_TO_TRUST} bids."
        return "No value is trusted: too many of the bids are the same amount, which no equilibrium gives."

    def _labelled(self, cells: Any, name: str) -> Any:
        if self._axes is None:
            return cells
        return (
            pd.Series(cells, self._axes[0], name=name)
            if cells.ndim == 1
            else pd.DataFrame(cells, *self._axes)
        )


def _span(amounts: Array) -> str:
    low, high = (
        np.format_float_positional(end, 4, fractional=False, trim="-")
        for end in (amounts.min(), amounts.max())
    )
    return f"{low} to {high}"
