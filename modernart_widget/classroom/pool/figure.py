"""The class against theory, as a Matplotlib figure. It names no student."""

import math
import textwrap

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from modernart_widget.classroom.pool.groups import Group, height
from modernart_widget.lab.plots import GUIDE, SEAT_COLOURS, THEORY, NotebookFigure, label_axes

MOST_PANELS = 24

_COLUMNS = 3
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
            f"These files hold {len(groups)} different treatments; a figure takes {MOST_PANELS}."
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
    if bids := [(row.signal, row.bid) for row in group.drawn if row.bid is not None]:
        label = f"{len(bids):,} {word}{'s' * (len(bids) > 1)}"
        x, y = zip(*bids, strict=True)
        axes.scatter(x, y, s=16, color=_CLASS, alpha=0.6, linewidths=0, label=label)
    if bounds := [(row.signal, height(row)) for row in group.rows if row.bid is None]:
        x, y = zip(*bounds, strict=True)
        axes.scatter(
            x, y, s=18, marker=marker, facecolors="none", edgecolors=_CLASS, alpha=0.5, label=meaning
        )
    ends = [max(min(row.signal for row in group.rows), 0), max(row.signal for row in group.rows)]
    axes.plot(ends, ends, color=GUIDE, linestyle=":", linewidth=1, label=f"{word} = {signal}", zorder=0)
    if theory and (curve := group.curve()) is not None:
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
    students = f"{group.students} student{'s' * (group.students > 1)}"
    who = (
        students + f"; robots: {setting.robots}" * bool(setting.robots) + f"; {passes} passed" * bool(passes)
    )
    about = [textwrap.shorten(line, 64) for line in (setting.market, who)]
    axes.set_title(f"{textwrap.fill(str(setting), 52, max_lines=2)}\n\n", fontsize="medium", parse_math=False)
    style = {"ha": "center", "va": "bottom", "fontsize": "x-small", "parse_math": False}
    axes.text(0.5, 1.02, "\n".join(about), transform=axes.transAxes, **style)  # type: ignore[arg-type]
    bid_name = "price accepted (0: declined)" if setting.rules.posts_price else setting.rules.bid_name
    label_axes(axes, signal, "offer" if setting.kind == "cost" else bid_name, "best")


def _theory_label(group: Group) -> str:
    if group.setting.rules.bids_in_turn:
        return "equilibrium in the first seat"
    if group.approximate:
        return "approximate equilibrium"
    return "equilibrium before any dropout" if group.setting.reads_dropouts else "equilibrium"
