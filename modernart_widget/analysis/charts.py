"""A game as Matplotlib charts."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import matplotlib.pyplot as plt
from matplotlib import font_manager
from matplotlib.artist import Artist as Drawn
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from modernart_widget._spelling import brief
from modernart_widget.analysis.lots import sold_lots
from modernart_widget.art.symbols import COLOURS
from modernart_widget.engine.cards import Artist, Auction
from modernart_widget.engine.events import Paid, Settled, Sold
from modernart_widget.engine.rules import TILES
from modernart_widget.engine.view import View

_ONE_CHART, _THREE_CHARTS = (6.4, 4.2), (13, 4.3)  # inches
_LONGEST_LABEL = 20
# Apart from the artists' colours, and each with a marker of its own for those who cannot tell them apart.
_SERIES = (("#0e8f9b", "o"), ("#e8772e", "s"), ("#5c6b8a", "^"), ("#d4559c", "D"), ("#8c9a2b", "v"))
# Matplotlib's own font has no Chinese, Japanese or Korean. Windows, macOS and most Linux have one of these.
_MORE_FONTS = (
    *("Noto Sans CJK JP", "Microsoft YaHei", "Yu Gothic", "Malgun Gothic"),
    *("Arial Unicode MS", "Hiragino Sans", "WenQuanYi Zen Hei"),
)


class GameFigure(Figure):
    """A figure that shows once in a notebook, whether or not it is the cell's last line."""

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        # IPython is about to draw it as a value. Left open, it would be drawn again at the end of the cell.
        if "inline" in plt.get_backend():
            plt.close(self)
        return {}


def plot(view: View) -> Figure:
    """The three charts side by side."""
    figure = plt.figure(figsize=_THREE_CHARTS, layout="constrained", FigureClass=GameFigure)
    for draw, ax in zip((plot_money, plot_prices, plot_values), figure.subplots(1, 3), strict=True):
        draw(view, ax)
    return figure


def _axes(ax: Axes | None, title: str, ylabel: str) -> Axes:
    if ax is None:
        ax = plt.figure(figsize=_ONE_CHART, layout="constrained").add_subplot()
    elif not isinstance(ax, Axes):
        raise TypeError(f"ax must be one Matplotlib axes, as from plt.subplots(), not {brief(ax)}.")
    ax.set_title(title, loc="left", fontweight="bold")
    ax.set_ylabel(ylabel)
    ax.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(axis="y", alpha=0.25)
    ax.set_axisbelow(True)
    return ax


def _legend(ax: Axes, handles: Sequence[Drawn], names: Sequence[str]) -> None:
    """Below the chart if the figure makes room for it there, else inside."""
    place: dict[str, Any] = {}
    if ax.figure.get_constrained_layout():
        columns = 3 if max(map(len, names)) <= _LONGEST_LABEL * 0.6 else 2
        place = {"loc": "upper center", "bbox_to_anchor": (0.5, -0.15), "ncols": columns, "frameon": False}
    # The names go in afterwards: Matplotlib drops a label that starts with an underscore.
    legend = ax.legend(handles, ["name"] * len(names), fontsize="small", **place)
    installed = font_manager.get_font_names()
    for text, name in zip(legend.get_texts(), names, strict=True):
        name = " ".join(name.split())
        shown = name if len(name) <= _LONGEST_LABEL else f"{name[: _LONGEST_LABEL - 6]}…{name[-5:]}"
        text.set(text=shown, parse_math=False, usetex=False)
        text.set_fontfamily([*text.get_fontfamily(), *(font for font in _MORE_FONTS if font in installed)])


def _note(ax: Axes, words: str) -> None:
    ax.text(0.04, 0.92, words, transform=ax.transAxes, alpha=0.7)


def _money_steps(view: View) -> tuple[list[list[int]], list[int]]:
    """The balances at the start and after each sale and settlement, and which steps are settlements."""
    steps = [[view.rules.money] * len(view.players)]
    settlements = []
    for event in view.events:
        if isinstance(event, Settled):
            settlements.append(len(steps))
        if isinstance(event, Sold | Settled):
            steps.append(steps[-1].copy())
        elif isinstance(event, Paid):
            if event.payer is not None:
                steps[-1][event.payer] -= event.amount
            if event.payee is not None:
                steps[-1][event.payee] += event.amount
    return steps, settlements


def plot_money(view: View, ax: Axes | None = None) -> Axes:
    """Everyone's money after each sale and settlement."""
    ax = _axes(ax, "Money over time", "money")
    steps, settlements = _money_steps(view)
    last = len(steps) - 1
    edges = sorted({0, *settlements, last})
    lines = [
        ax.plot(money, color=colour, marker=marker, markevery=edges, markersize=5, linewidth=1.6)[0]
        for money, (colour, marker) in zip(zip(*steps, strict=True), _SERIES, strict=False)
    ]
    for start, end in list(pairwise(edges))[1::2]:
        ax.axvspan(start, end, color="grey", alpha=0.08, linewidth=0)
    middles = [(start + end) / 2 for start, end in pairwise(edges)] or [0]
    ax.set_xticks(middles, [str(number) for number in range(1, len(middles) + 1)])
    ax.tick_params(axis="x", length=0)
    ax.set_xlabel("round, sale by sale")
    ax.set_ylim(0, max(map(max, steps)) * 1.08)
    _legend(ax, lines, view.players)
    return ax


def plot_prices(view: View, ax: Axes | None = None) -> Axes:
    """What each settled lot cost against what it paid. Above the line, the buyer gained."""
    ax = _axes(ax, "Price against payout", "payout")
    points = [
        (lot.auction, lot.price, lot.payout) for lot in sold_lots(view.events) if lot.payout is not None
    ]
    clouds, names = [], []
    for auction, (colour, marker) in zip(Auction, _SERIES, strict=True):
        if own := [point[1:] for point in points if point[0] is auction]:
            prices, payouts = zip(*own, strict=True)
            clouds.append(ax.scatter(prices, payouts, c=colour, marker=marker, alpha=0.75, linewidths=0))
            names.append("lone double" if auction is Auction.DOUBLE else auction.replace("-", " "))
    most = max([TILES[0], *(max(point[1:]) for point in points)])
    even = ax.axline((0, 0), slope=1, color="grey", linewidth=0.8, linestyle="--")
    ax.set(xlabel="price", xlim=(-most * 0.04, most * 1.06), ylim=(-most * 0.04, most * 1.06))
    ax.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    ax.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    _legend(ax, [*clouds, even], [*names, "break even"])
    if not points:
        _note(ax, "No lot is settled yet")
    return ax


def plot_values(view: View, ax: Axes | None = None) -> Axes:
    """What a painting by each artist paid in each settled round."""
    ax = _axes(ax, "Each artist's value by round", "paid for a painting")
    width = 0.8 / len(Artist)
    bars, most = [], TILES[0]
    for column, artist in enumerate(Artist):
        tiles = [row[artist] for row in view.tableau]
        paid = [sum(tiles[:number]) if tile else 0 for number, tile in enumerate(tiles, 1)]
        places = [number + (column - 2) * width for number in range(1, len(paid) + 1)]
        ax.bar(places, paid, width * 0.9, color=COLOURS[artist])
        # A stub on the axis shows that the artist is there, and paid nothing.
        stubs = [place for place, amount in zip(places, paid, strict=True) if not amount]
        ax.hlines(
            [0] * len(stubs),
            [x - width * 0.45 for x in stubs],
            [x + width * 0.45 for x in stubs],
            COLOURS[artist],
            linewidth=4,
        )
        bars.append(Patch(color=COLOURS[artist]))
        most = max([most, *paid])
    rounds = range(1, view.rules.rounds + 1)
    ax.set(xlabel="round", xticks=rounds, xlim=(0.5, rounds[-1] + 0.5), ylim=(0, most * 1.08))
    _legend(ax, bars, [artist.label for artist in Artist])
    if not view.tableau:
        _note(ax, "No round is settled yet")
    return ax
