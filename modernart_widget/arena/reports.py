"""What the arena's reports share: plurals and lists, HTML in which users' text is escaped, a progress bar."""

import contextlib
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from html import escape

from modernart_widget.art.markup import without_maths

_MOST_LISTED = 8
_QUIET_SECONDS = 2.0  # a shorter run shows no progress bar
_WORDS, _FIGURES = 'style="text-align:left"', 'style="white-space:nowrap"'


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(words: Sequence[str]) -> str:
    """ "a", "a and b", "a, b and c"."""
    if len(words) > _MOST_LISTED:
        words = [*words[: _MOST_LISTED - 1], f"{len(words) - _MOST_LISTED + 1} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def text(words: object) -> str:
    return without_maths(escape(str(words)))


def page(*parts: str) -> str:
    return f"<div>{''.join(parts)}</div>"


def paragraph(words: str, *, bold: bool = False) -> str:
    return f'<p style="margin:.4em 0">{f"<b>{text(words)}</b>" if bold else text(words)}</p>'


def code(words: str) -> str:
    return f'<pre style="margin:.3em 0 .6em 1.5em;white-space:pre-wrap">{text(words)}</pre>'


def html_table(heads: Sequence[str], rows: Iterable[Sequence[str]], left: Sequence[int]) -> str:
    """The cells are HTML already. `left` has the columns of words."""

    def row(tag: str, cells: Sequence[str]) -> str:
        marked = (
            f"<{tag} {_WORDS if n in left else _FIGURES}>{cell}</{tag}>" for n, cell in enumerate(cells)
        )
        return f"<tr>{''.join(marked)}</tr>"

    body = "".join(row("td", cells) for cells in rows)
    return f'<table style="margin-left:0"><thead>{row("th", heads)}</thead><tbody>{body}</tbody></table>'


@contextlib.contextmanager
def progress_bar(total: int, unit: str, *, shown: bool) -> Iterator[Callable[[int], None]]:
    """Yields a function that takes how many are done."""
    if not shown:
        yield lambda done: None
        return
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        from tqdm.auto import tqdm
    with tqdm(total=total, unit=unit, delay=_QUIET_SECONDS, leave=False, miniters=0) as bar:

        def show(done: int) -> None:
            bar.update(done - bar.n)

        yield show
