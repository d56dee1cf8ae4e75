"""A tournament as Matplotlib charts."""

from collections.abc import Iterable

import matplotlib.pyplot as plt
import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from pandas import DataFrame

from modernart_widget._spelling import brief
from modernart_widget.analysis.charts import _MORE_FONTS, GameFigure
from modernart_widget.arena.tournaments.frames import Frames

_BLUE = "#2b6cb0"
_LONGEST_LABEL = 24
_MOST_NUMBERED_COLUMNS = 10  # with more, the figures in the cells would run together
_DARK = 0.6  # of the colour scale; beyond it, a figure is written in white


def plot(frames: Frames) -> Figure:
    """The three charts side by side, with a row for each bot."""
    wide = len(frames.head_to_head.columns) > _MOST_NUMBERED_COLUMNS
    size = (15 if wide else 13, _height(frames))
    figure = plt.figure(figsize=size, layout="constrained", FigureClass=GameFigure)
    axes = figure.subplots(1, 3, width_ratios=(1, 1.8 if wide else 1, 1))
    for draw, ax in zip((plot_ranking, plot_head_to_head, plot_profits), axes, strict=True):
        draw(frames, ax)
    for ax in axes[1:]:
        ax.tick_params(labelleft=False)
    return figure


def plot_ranking(frames: Frames, ax: Axes | None = None) -> Axes:
    ranked = frames.standings[frames.standings["games"] > 0]
    ax = _axes(frames, ax, "Win share, with 95% intervals", ranked.index)
    rows, par = np.arange(len(ranked)), 1 / frames.seats
    ax.hlines(rows, ranked["low"], ranked["high"], color=_BLUE, linewidth=2)
    ax.plot(ranked["win_share"], rows, "o", color=_BLUE, clip_on=False)
    ax.axvline(par, color="grey", linestyle="--", linewidth=1)
    ax.set_xlim(0, min(1, 1.1 * max([1.5 * par, *ranked["high"]])))
    ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.set_xlabel(f"dashed: par, {par:.0%}")
    ax.grid(alpha=0.2)
    return ax


def plot_head_to_head(frames: Frames, ax: Axes | None = None) -> Axes:
    shares = frames.head_to_head
    ax = _axes(frames, ax, "Head to head", shares.index)
    _cells(ax, shares, 0.5, 0.5, "{:.0%}")
    ax.set_xlabel("how often it ends ahead of this opponent\n(blue: mostly, red: seldom)")
    return ax


def plot_profits(frames: Frames, ax: Axes | None = None) -> Axes:
    profits = DataFrame(frames.profits["buying"])
    ax = _axes(frames, ax, "Profit by auction type", profits.index)
    _cells(ax, profits, 0, max([1.0, *np.abs(profits.to_numpy()).ravel()]), "{:,.0f}")
    ax.set_xlabel("what its paintings paid, less their price,\nin an average game")
    return ax


def _height(frames: Frames) -> float:
    return 2.4 + 0.28 * max(4, len(frames.head_to_head))


def _axes(frames: Frames, ax: Axes | None, title: str, bots: Iterable[str]) -> Axes:
    if ax is None:
        ax = plt.figure(figsize=(7, _height(frames)), layout="constrained").add_subplot()
    elif not isinstance(ax, Axes):
        raise TypeError(f"ax must be one Matplotlib axes, as from plt.subplots(), not {brief(ax)}.")
    names = list(bots)
    ax.set_title(title, loc="left", fontweight="bold")
    _label(ax.yaxis, names)
    ax.set_ylim(max(len(names), 1) - 0.5, -0.5)
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def _cells(ax: Axes, frame: DataFrame, middle: float, reach: float, form: str) -> None:
    if frame.empty:
        return
    values = frame.to_numpy(dtype=float)
    ax.imshow(values, cmap="RdBu", vmin=middle - reach, vmax=middle + reach, aspect="auto")
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0)
    _label(ax.xaxis, list(frame.columns))
    numbered = len(frame.columns) <= _MOST_NUMBERED_COLUMNS
    for label in ax.get_xticklabels():
        label.set(rotation=35 if numbered else 90, rotation_mode="anchor", ha="right", va="center_baseline")
    for (row, column), value in np.ndenumerate(values):
        if numbered and not np.isnan(value):
            colour = "white" if abs(value - middle) > _DARK * reach else "black"
            ax.text(column, row, form.format(value), ha="center", va="center", color=colour, size="small")


def _label(axis: Axis, names: list[str]) -> None:
    tidy = [" ".join(name.split()) for name in names]
    shown = [n if len(n) <= _LONGEST_LABEL else f"{n[: _LONGEST_LABEL - 6]}…{n[-5:]}" for n in tidy]
    installed = font_manager.get_font_names()
    fonts = [*plt.rcParams["font.family"], *(font for font in _MORE_FONTS if font in installed)]
    axis.set_ticks(range(len(names)), shown, parse_math=False, usetex=False, fontfamily=fonts)
