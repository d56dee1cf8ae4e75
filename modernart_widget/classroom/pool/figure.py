"""The class against theory, as a Matplotlib figure. It names no student."""

import math
import textwrap

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from modernart_widget.classroom.pool.groups import Group, height
from modernart_widget.lab._numbers import Array
from modernart_widget.lab.plots import GUIDE, SEAT_COLOURS, THEORY, NotebookFigure, label_axes

MOST_PANELS = 24

_COLUMNS = 3
_FAR_FROM_CLASS, _FAR_FROM_VALUES = 2, 1.5
_PANEL = (4.8, 4.2)
_CLASS = SEAT_COLOURS[0]
_SIGNALS = {"private": "value", "common": "signal", "wallet": "own wallet", "cost": "cost"}
_BOUNDS = {
    "rising": ("^", "won, still in at this price"),
    "falling": ("v", "lost, still waiting at this price"),
}


def plot_class(groups: list[Group], *, theory: bool) -> Figure:
    if len(groups) > MOST_PANELS:
        raise ValueError(
            f"This pool has {len(groups)} different treatments, units or kinds of bidder. A figure takes "
            f"{MOST_PANELS}; pool.live() shows any number, one at a time."
        )
    columns = 2 if len(groups) == 4 else min(max(len(groups), 1), _COLUMNS)
    rows = max(math.ceil(len(groups) / columns), 1)
    figure = NotebookFigure(figsize=(_PANEL[0] * columns, _PANEL[1] * rows), layout="constrained")
    if not groups:
        figure.text(0.5, 0.5, "No results yet", ha="center")
    for number, group in enumerate(groups, 1):
        _draw(figure.add_subplot(rows, columns, number), group, theory)
    return figure


def _draw(axes: Axes, group: Group, theory: bool) -> None:
    setting, signal = group.setting, _SIGNALS[group.setting.kind]
    word = "offer" if setting.kind == "cost" else "bid"
    marker, meaning = _BOUNDS.get(setting.rules.clock or "", ("x", "bid unknown"))
    if setting.kind == "cost":  # the clocks run the other way
        marker = {"^": "v", "v": "^"}.get(marker, marker)
    curve = group.curve() if theory else None
    _draw_bids(axes, group, word, _ceiling(group, curve))
    if bounds := [(row.signal, height(row)) for row in group.rows if row.bid is None]:
        x, y = zip(*bounds, strict=True)
        axes.scatter(
            x, y, s=18, marker=marker, facecolors="none", edgecolors=_CLASS, alpha=0.5, label=meaning
        )
    signals = [row.signal for row in group.rows or group.aside]
    ends = [max(min(signals), 0), max(signals)]
    axes.plot(ends, ends, color=GUIDE, linestyle=":", linewidth=1, label=f"{word} = {signal}", zorder=0)
    if curve is not None:
        axes.plot(*curve.T, color=THEORY, linewidth=1.5, label=_theory_label(group))
    elif theory:
        axes.plot(
            [],
            [],
            " ",
            label="no equilibrium in the files yet"
            if setting.rule and not setting.terms
            else "no equilibrium known",
        )
    passes = len(group.rows) - len(group.drawn)
    students = f"{group.students} student{'s' * (group.students != 1)}"
    robots = f"; {'spare seats' if setting.live else 'robots'}: {setting.robots}" * bool(setting.robots)
    who = students + robots + f"; {passes} passed" * bool(passes)
    who += f"; {len(group.aside)} set aside" * bool(group.aside)
    about = [textwrap.shorten(line, 64) for line in (setting.market, who)]
    axes.set_title(f"{textwrap.fill(str(setting), 52, max_lines=2)}\n\n", fontsize="medium", parse_math=False)
    style = {"ha": "center", "va": "bottom", "fontsize": "x-small", "parse_math": False}
    axes.text(0.5, 1.02, "\n".join(about), transform=axes.transAxes, **style)  # type: ignore[arg-type]
    bid_name = "price accepted (0: declined)" if setting.rules.posts_price else setting.rules.bid_name
    label_axes(axes, signal, "offer" if setting.kind == "cost" else bid_name, "best")


def _ceiling(group: Group, curve: Array | None) -> float:
    """A bid above it is far from the values, from the theory and from the rest of the class."""
    if not group.drawn:
        return math.inf
    usual = np.quantile(list(map(height, group.drawn)), 0.75, method="lower")
    expected = [row.signal for row in group.rows] + ([] if curve is None else curve[:, 1].tolist())
    return float(max(_FAR_FROM_CLASS * usual, _FAR_FROM_VALUES * max(expected)))


def _draw_bids(axes: Axes, group: Group, word: str, ceiling: float) -> None:
    """A stray one is pinned to the top edge, so that it does not flatten the others."""
    bids = [(row.signal, row.bid) for row in group.drawn if row.bid is not None]
    if near := [point for point in bids if point[1] <= ceiling]:
        label = f"{len(near):,} {word}{'s' * (len(near) > 1)}"
        x, y = zip(*near, strict=True)
        axes.scatter(x, y, s=16, color=_CLASS, alpha=0.6, linewidths=0, label=label)
    if far := [point for point in bids if point[1] > ceiling]:
        x, y = zip(*far, strict=True)
        label = (
            f"off the chart: {max(y):,g}" if len(far) == 1 else f"{len(far)} off the chart, up to {max(y):,g}"
        )
        edge = axes.get_xaxis_transform()
        axes.plot(x, [1] * len(x), "X", color=_CLASS, transform=edge, clip_on=False, label=label)


def _theory_label(group: Group) -> str:
    if group.setting.rules.bids_in_turn:
        return "equilibrium in the first seat"
    if group.approximate:
        return "approximate equilibrium"
    return "equilibrium before any dropout" if group.setting.reads_dropouts else "equilibrium"
