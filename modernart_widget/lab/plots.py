"""Figures that set what happened against theory."""

import io
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from modernart_widget.lab._numbers import Array, Estimate
from modernart_widget.lab.formats.base import Format, Outcome
from modernart_widget.lab.markets import Draw
from modernart_widget.lab.strategies import Bidder

_POINTS = 1200
_BINS = 40
_TAIL = 0.02
_MOST_SEATS_NAMED = 6
SEAT_COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00")
THEORY, GUIDE = "#111111", "#999999"


class NotebookFigure(Figure):
    """Shows itself once as a cell's result, whether or not pyplot has been loaded."""

    def _repr_png_(self) -> bytes:
        image = io.BytesIO()
        self.savefig(image, format="png")
        return image.getvalue()


def plot_result(
    draw: Draw,
    outcome: Outcome,
    theory: list[Bidder] | None,
    revenues: dict[str, Array],
    means: dict[str, Estimate],
) -> Figure:
    """`revenues` and `means` are those "simulated", and those in "equilibrium" if there is a `theory`."""
    figure = NotebookFigure(figsize=(10, 4.2), layout="constrained")
    bids, revenue = figure.subplots(1, 2)
    figure.suptitle(str(outcome.auction) + (" (no equilibrium known)" if theory is None else ""))
    _draw_bids(bids, draw, outcome, theory)
    _draw_revenue(revenue, revenues, means)
    return figure


def plot_reply(auction: Format, seat: int, signals: Array, now: Array, then: Array, gain: Estimate) -> Figure:
    figure = NotebookFigure(figsize=(6.4, 4.2), layout="constrained")
    axes = figure.subplots()
    axes.scatter(signals, now, s=10, color=SEAT_COLOURS[0], linewidths=0, label="present strategy")
    axes.scatter(signals, then, s=10, color=SEAT_COLOURS[1], linewidths=0, label="best response")
    axes.set_title(f"{auction}\nseat {seat} gains {gain} an auction by deviating", fontsize="medium")
    _finish_bids(axes, auction, signals)
    return figure


def label_axes(axes: Axes, x: str, y: str, legend: Any = "upper left") -> None:
    axes.set(xlabel=x, ylabel=y)
    axes.legend(fontsize="small", frameon=False, loc=legend)
    axes.spines[["top", "right"]].set_visible(False)


def _draw_bids(axes: Axes, draw: Draw, outcome: Outcome, theory: list[Bidder] | None) -> None:
    auction, seats = outcome.auction, outcome.auction.buyers
    signals, bids = draw.signals[:, : _POINTS // seats], outcome.bids[:seats, : _POINTS // seats]
    low, high = _bulk(signals)
    far = (signals < low) | (signals > high)
    signals, bids = np.clip(signals, low, high), np.where(far, np.nan, bids)
    if seats <= _MOST_SEATS_NAMED:
        for seat, colour in zip(range(seats), SEAT_COLOURS, strict=False):
            label = f"seat {seat}"
            axes.scatter(signals[seat], bids[seat], s=14, color=colour, alpha=0.6, linewidths=0, label=label)
    else:
        axes.scatter(signals, bids, s=14, color=SEAT_COLOURS[0], alpha=0.6, linewidths=0, label="bids")
    if theory:
        _draw_equilibrium(axes, auction, theory, signals)
    axes.set_title(f"Bids (extreme values left out: {far.sum()})" if far.any() else "Bids", fontsize="medium")
    _finish_bids(axes, auction, signals)


def _bulk(signals: Array) -> tuple[float, float]:
    """The range to draw. One value from a heavy tail would squeeze all the others into a corner."""
    low, high = np.quantile(signals, [_TAIL, 1 - _TAIL]).tolist()
    return low - (high - low), high + (high - low)


def _draw_equilibrium(axes: Axes, auction: Format, theory: list[Bidder], signals: Array) -> None:
    label: str | None = "equilibrium"
    shown = range(auction.buyers)
    if auction.bids_in_turn:
        label, shown = "equilibrium, if first to bid", shown[:-1][: _MOST_SEATS_NAMED - 1]
    elif theory[0].keywords:
        label = "equilibrium, before any dropout"
    for seat in shown:
        x = np.linspace(signals[seat].min(), signals[seat].max(), 400)
        context = {"standing": auction.reserve, "to_come": auction.buyers - 1 - seat, "dropouts": ()}
        bids = theory[seat].bids(x, **context)
        # A gap, not a line, from the passes to the lowest bid.
        axes.plot(x, np.where(bids > 0, bids, np.nan), color=THEORY, linewidth=1, label=label)
        label = None


def _finish_bids(axes: Axes, auction: Format, signals: Array) -> None:
    name = auction.market._signal_name
    if not auction.losers_pay or auction.market._private:
        ends = [max(signals.min(), 0), signals.max()]
        axes.plot(ends, ends, color=GUIDE, linestyle=":", linewidth=1, label=f"the {name} itself", zorder=0)
    label_axes(axes, name, auction.bid_name)


def _draw_revenue(axes: Axes, revenues: dict[str, Array], means: dict[str, Estimate]) -> None:
    # One sale from a heavy tail would squeeze all the others into the first bar.
    low = min(float(each.min()) for each in revenues.values())
    high = max(float(np.quantile(each, 0.999)) for each in revenues.values())
    bins = np.linspace(low, high * 1.001 if high > 0 else 1, _BINS + 1)
    for name, revenue in revenues.items():
        shares = np.histogram(revenue, bins)[0] / len(revenue) * 100
        own = name == "simulated"
        colour = SEAT_COLOURS[0] if own else THEORY
        label = f"{name}: mean {means[name]}"
        axes.stairs(shares, bins, fill=own, color=colour, alpha=0.45 if own else 1, label=label)
        axes.axvline(means[name], ymax=0.8, color=colour, linestyle="--", linewidth=1)
    axes.set_ylim(0, axes.get_ylim()[1] * 1.2)
    label_axes(axes, "revenue", "share of auctions (%)")
    axes.set_title("Revenue", fontsize="medium")
