"""Figures that set what happened against theory."""

import io
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from modernart_widget.lab._numbers import Array, Estimate
from modernart_widget.lab.formats.base import Format
from modernart_widget.lab.formats.outcomes import Outcome, Series
from modernart_widget.lab.markets import Draw
from modernart_widget.lab.strategies import Bidder

_POINTS = 1200
_BINS = 40
_TAIL = 0.02
_MOST_SEATS_NAMED = 6
_MOST_PANELS = 4
SEAT_COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00")
THEORY, GUIDE = "#111111", "#999999"


class NotebookFigure(Figure):
    """Shows itself once as a cell's result, whether or not pyplot has been loaded."""

    def _repr_png_(self) -> bytes:
        image = io.BytesIO()
        self.savefig(image, format="png")
        return image.getvalue()


def plot_result(
    title: str,
    draw: Draw,
    outcome: Outcome,
    theory: list[Bidder] | None,
    revenues: dict[str, Array],
    means: dict[str, Estimate],
) -> Figure:
    """`revenues` and `means` are those "simulated", and those in "equilibrium" if there is a `theory`."""
    figure = NotebookFigure(figsize=(10, 4.2), layout="constrained")
    bids, revenue = figure.subplots(1, 2)
    figure.suptitle(title, parse_math=False)
    _draw_bids(bids, draw, outcome, theory)
    _draw_revenue(
        revenue, "revenue" if outcome.auction.market._sign > 0 else "what the buyer pays", revenues, means
    )
    return figure


def plot_reply(seat: int, draw: Draw, now: Outcome, then: Outcome, verdict: str) -> Figure:
    """A panel for each of the seat's bids."""
    present, reply = (_bids_of(seat, draw, outcome)[:_MOST_PANELS] for outcome in (now, then))
    figure = NotebookFigure(figsize=(3.2 + 3.2 * len(present), 4.2), layout="constrained")
    for axes, own, best in zip(
        figure.subplots(1, len(present), squeeze=False)[0], present, reply, strict=True
    ):
        # The larger dots still show where the reply is the same.
        axes.scatter(
            own.signals, own.bids, s=28, color=SEAT_COLOURS[0], linewidths=0, label="present strategy"
        )
        axes.scatter(best.signals, best.bids, s=7, color=SEAT_COLOURS[1], linewidths=0, label="best response")
        axes.set_title(own.label, fontsize="medium")
        _finish_bids(axes, now.auction, own.signals)
    title = f"{now.auction}\n{verdict}"
    if len(present) == 1:
        axes.set_title(title, fontsize="medium", parse_math=False)
    else:
        figure.suptitle(title, fontsize="medium", parse_math=False)
    return figure


def label_axes(axes: Axes, x: str, y: str, legend: Any = "upper left") -> None:
    axes.set(xlabel=x, ylabel=y)
    axes.legend(fontsize="small", frameon=False, loc=legend)
    axes.spines[["top", "right"]].set_visible(False)


class _Cloud(NamedTuple):
    label: str
    signals: Array
    bids: Array


def _bids_of(seat: int, draw: Draw, outcome: Outcome) -> list[_Cloud]:
    """The seat's bid, or one for each unit that it wants, or for each sale."""
    if isinstance(outcome, Series):
        sales = enumerate(outcome.bids_of(seat), 1)
        return [_Cloud(f"sale {sale}", draw.signals[seat], bids) for sale, bids in sales]
    rows = enumerate(outcome.auction.market._rows(seat), 1)
    return [_Cloud(f"unit {unit}", draw.signals[row], outcome.bids[row]) for unit, row in rows]


def _clouds(draw: Draw, outcome: Outcome) -> list[_Cloud]:
    """Some of the bids: by unit or sale if a seat makes several, and otherwise by seat."""
    by_seat = [_bids_of(seat, draw, outcome) for seat in range(outcome.auction.buyers)]
    shown = max(_POINTS // (len(by_seat) * len(by_seat[0])), 1)
    if len(by_seat[0]) > 1:
        groups = {clouds[0].label: list(clouds) for clouds in zip(*by_seat, strict=True)}
    else:
        groups = {f"seat {seat}": clouds for seat, clouds in enumerate(by_seat)}
    if len(groups) > _MOST_SEATS_NAMED:
        groups = {"bids": [cloud for clouds in groups.values() for cloud in clouds]}
    return [
        _Cloud(label, *np.hstack([(cloud.signals[:shown], cloud.bids[:shown]) for cloud in clouds]))
        for label, clouds in groups.items()
    ]


def _draw_bids(axes: Axes, draw: Draw, outcome: Outcome, theory: list[Bidder] | None) -> None:
    auction, clouds = outcome.auction, _clouds(draw, outcome)
    signals = np.concatenate([cloud.signals for cloud in clouds])
    low, high = _bulk(signals)
    for cloud, colour in zip(clouds, SEAT_COLOURS, strict=False):
        near = (low <= cloud.signals) & (cloud.signals <= high)
        points = cloud.signals[near], cloud.bids[near]
        axes.scatter(*points, s=14, color=colour, alpha=0.6, linewidths=0, label=cloud.label)
    if theory:
        _draw_equilibrium(
            axes, auction, theory, draw.signals[:, : max(_POINTS // auction.buyers, 1)].clip(low, high)
        )
    far = np.count_nonzero((signals < low) | (signals > high))
    title = "Bids" if auction.market._sign > 0 else "Offers"
    axes.set_title(f"{title} (extreme values left out: {far})" if far else title, fontsize="medium")
    _finish_bids(axes, auction, signals.clip(low, high))


def _bulk(signals: Array) -> tuple[float, float]:
    """The range to draw. One value from a heavy tail would squeeze all the others into a corner."""
    low, high = np.quantile(signals, [_TAIL, 1 - _TAIL]).tolist()
    return low - (high - low), high + (high - low)


def _draw_equilibrium(axes: Axes, auction: Format, theory: list[Bidder], signals: Array) -> None:
    label: str | None = "equilibrium"
    shown = range(auction.buyers)
    if auction.bids_in_turn:
        label, shown = "equilibrium, if first to bid", shown[:-1][: _MOST_SEATS_NAMED - 1]
    elif "dropouts" in theory[0].keywords:
        label = "equilibrium, before any dropout"
    for seat in shown:
        own = signals[auction.market._rows(seat)]
        x = np.linspace(own.min(), own.max(), 400)
        for bids in _curves(auction, theory[seat], seat, x):
            # A gap, not a line, from the passes to the lowest bid.
            made = bids != auction.no_bid
            axes.plot(x, np.where(made | ~made.any(), bids, np.nan), color=THEORY, linewidth=1, label=label)
            label = None


def _curves(auction: Format, bidder: Bidder, seat: int, x: Array) -> list[Array]:
    if "sale" in auction.keywords:
        return [bidder.bids(x, sale=sale + 1, prices=()) for sale in range(auction.units)]
    if auction.market._demand > 1:
        return list(bidder.bids(np.tile(x, (auction.market._demand, 1))))
    return [bidder.bids(x, **auction.opening(seat))]


def _finish_bids(axes: Axes, auction: Format, signals: Array) -> None:
    name = auction.market._signal_name
    if not auction.losers_pay or auction.market._private:
        ends = [max(signals.min(), 0), signals.max()]
        axes.plot(ends, ends, color=GUIDE, linestyle=":", linewidth=1, label=f"the {name} itself", zorder=0)
    label_axes(axes, name, auction.bid_name if auction.market._sign > 0 else "offer")


def _draw_revenue(axes: Axes, what: str, revenues: dict[str, Array], means: dict[str, Estimate]) -> None:
    # One sale from a heavy tail would squeeze all the others into the first bar.
    low = min(float(each.min()) for each in revenues.values())
    high = max(float(np.quantile(each, 0.999)) for each in revenues.values())
    bins = np.linspace(low, high + 0.001 * abs(high) if high else 1, _BINS + 1)
    for name, revenue in revenues.items():
        shares = np.histogram(revenue, bins)[0] / len(revenue) * 100
        own = name == "simulated"
        colour = SEAT_COLOURS[0] if own else THEORY
        label = f"{name}: mean {means[name]}"
        axes.stairs(shares, bins, fill=own, color=colour, alpha=0.45 if own else 1, label=label)
        axes.axvline(means[name], ymax=0.8, color=colour, linestyle="--", linewidth=1)
    axes.set_ylim(0, axes.get_ylim()[1] * 1.2)
    axes.set_yticks([tick for tick in axes.get_yticks() if tick <= min(axes.get_ylim()[1], 100)])
    label_axes(axes, what, "share of auctions (%)")
    axes.set_title(what.capitalize(), fontsize="medium")
