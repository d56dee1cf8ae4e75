"""Results as text and as HTML. Users' text is always escaped."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import TYPE_CHECKING, Any

from modernart_widget.art.markup import without_maths

if TYPE_CHECKING:
    from modernart_widget.arena.results import TournamentResult

_HEADS = ("", "Bot", "Win share", "95% interval", "Mean money", "Games", "ms a move", "Faults")
_BAR_WIDTH = 160
_MOST_FAULTS_SHOWN = 10
_WORDS, _FIGURES = 'style="text-align:left"', 'style="white-space:nowrap"'


def text(words: object) -> str:
    return without_maths(escape(str(words)))


def page(*parts: str) -> str:
    return f"<div>{''.join(parts)}</div>"


def paragraph(words: str, *, bold: bool = False) -> str:
    return f'<p style="margin:.4em 0">{f"<b>{text(words)}</b>" if bold else text(words)}</p>'


def code(words: str) -> str:
    return f'<pre style="margin:.3em 0 .6em 1.5em;white-space:pre-wrap">{text(words)}</pre>'


def table(heads: Sequence[str], rows: Iterable[Sequence[str]], left: Sequence[int]) -> str:
    """The cells are HTML already. `left` has the columns of words."""

    def row(tag: str, cells: Sequence[str]) -> str:
        marked = (
            f"<{tag} {_WORDS if n in left else _FIGURES}>{cell}</{tag}>" for n, cell in enumerate(cells)
        )
        return f"<tr>{''.join(marked)}</tr>"

    body = "".join(row("td", cells) for cells in rows)
    return f'<table style="margin-left:0"><thead>{row("th", heads)}</thead><tbody>{body}</tbody></table>'


def standings_text(result: "TournamentResult") -> str:
    rows = [_HEADS, *map(_cells, result.standings.itertuples())]
    widths = [max(len(row[column]) for row in rows) for column in range(len(_HEADS))]
    lines = [
        "  ".join(cell.ljust(widths[n]) if n == 1 else cell.rjust(widths[n]) for n, cell in enumerate(row))
        for row in rows
    ]
    return "\n".join([_caption(result), *lines, *result.notes])


def standings_html(result: "TournamentResult") -> str:
    standings, par = result.standings, 1 / result._schedule.seats
    top = max([2 * par, *standings["high"].dropna()])
    rows = []
    for row in standings.itertuples():
        cells = [text(cell) for cell in _cells(row)]
        rows.append([*cells[:2], _bar(row, par, top), *cells[2:]])
    first_faults = result.faults.drop_duplicates("bot").head(_MOST_FAULTS_SHOWN)
    details = [
        f"<details><summary>{text(fault.bot)}, game {text(fault.game)}: {text(fault.message)}</summary>"
        f"{code(str(fault.traceback))}</details>"
        for fault in first_faults.itertuples()
    ]
    heads = [*_HEADS[:2], "", *_HEADS[2:]]
    return page(paragraph(_caption(result)), table(heads, rows, [1]), *map(paragraph, result.notes), *details)


def _caption(result: "TournamentResult") -> str:
    return f"{result._title}. Par is {1 / result._schedule.seats:.0%}."


def _cells(row: Any) -> tuple[str, ...]:
    if not row.games:
        return "–", row.Index, "withdrawn" if row.withdrawn else "no games", "", "", "", "", f"{row.faults:,}"
    return (
        str(row.rank),
        row.Index,
        f"{row.win_share:.1%}",
        f"{row.low:.1%} to {row.high:.1%}",
        f"{row.mean_money:,.0f}",
        f"{row.games:,}",
        f"{row.ms_per_move:,.3f}",
        f"{row.faults:,}",
    )


def _bar(row: Any, par: float, top: float) -> str:
    """The win share as a bar, its interval as a line, and par as a tick."""
    if not row.games:
        return ""

    def box(start: float, end: float, style: str) -> str:
        left, width = _BAR_WIDTH * start / top, max(1, _BAR_WIDTH * (end - start) / top)
        return f'<div style="position:absolute;left:{left:.1f}px;width:{width:.1f}px;{style}"></div>'

    boxes = (
        box(0, row.win_share, "top:2px;height:10px;background:#6fa8dc"),
        box(row.low, row.high, "top:6px;height:2px;background:currentColor"),
        box(par, par, "top:-3px;height:20px;background:#999"),
    )
    return f'<div style="position:relative;width:{_BAR_WIDTH}px;height:14px">{"".join(boxes)}</div>'
