"""The figure of a solution."""

import textwrap
from itertools import product

import numpy as np
from matplotlib.figure import Figure

from modernart_widget.lab.formats.base import Format
from modernart_widget.lab.markets import IndependentMarket
from modernart_widget.lab.plots import GUIDE, SEAT_COLOURS, NotebookFigure, label_axes
from modernart_widget.lab.strategies import Formula

_POINTS = 800
_TITLE_WIDTH = 72
_DASHES = ("-", "--", "-.", ":")


def plot_bids(
    auction: Format, market: IndependentMarket, curves: dict[str, tuple[int, Formula]], verdict: str
) -> Figure:
    """`curves` has a seat and its strategy for each label."""
    figure = NotebookFigure(figsize=(6.4, 4.6), layout="constrained")
    axes, name = figure.subplots(), market._signal_name
    ends, passes = [], False
    for (label, (seat, strategy)), (dash, colour) in zip(
        curves.items(), product(_DASHES, SEAT_COLOURS), strict=False
    ):
        # The very ends are left out, as some bids grow without bound there.
        values = np.linspace(*market._distributions[seat].span(), _POINTS)[1:-1]
        bids = strategy(values)
        made = auction.counts(bids)
        axes.plot(values, np.where(made, bids, np.nan), color=colour, linestyle=dash, label=label)
        ends += [values[0], values[-1]]
        passes |= not made.all()
    span = [min(ends), max(ends)]
    axes.plot(span, span, color=GUIDE, linestyle=":", linewidth=1, label=f"the {name} itself", zorder=0)
    title = "\n".join(textwrap.fill(line, _TITLE_WIDTH) for line in (str(auction), verdict))
    axes.set_title(title, fontsize="medium", parse_math=False)
    bid = "bid" if market._sign > 0 else "offer"
    label_axes(axes, name, bid + " (no line: a pass)" * passes, "best")
    return figure
