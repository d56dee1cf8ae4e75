"""A student's page: the score, what it means, the remarks, and how to repeat it."""

from collections.abc import Iterator
from html import escape

from modernart_widget.arena import reports
from modernart_widget.arena.grading.marking import Mark, Score
from modernart_widget.arena.grading.remarks import Remark
from modernart_widget.arena.grading.terms import Terms
from modernart_widget.arena.reports import counted, paragraph
from modernart_widget.art.markup import element, name_html
from modernart_widget.art.static import view_html

_DOCUMENT = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
</head>
<body style="max-width:820px;margin:2em auto;padding:0 1em;font-family:system-ui,sans-serif">
{body}
</body>
</html>
"""
_HARMLESS = (
    "Where a bot fails, a harmless move is played for it: a pass, else its first card, else a price of 0."
)


class Feedback(str):
    """The text of a whole HTML page, which needs no other file. It shows itself in a notebook."""

    _body: str
    _summary: str

    def _repr_html_(self) -> str:
        return self._body

    def __repr__(self) -> str:
        return self._summary


def feedback(mark: Mark, terms: Terms) -> Feedback:
    headline = f"Score: {mark.score.share:.1%}" if mark.score else "No score"
    explanation = list(_explanation(mark.score, terms)) if mark.score else [_why_no_score(mark)]
    graded = f"Graded: {mark.what}, from {mark.file}." if mark.what else mark.file and f"File: {mark.file}"
    parts = [
        element("h2", "margin:0", name_html(mark.name)),
        element("div", "opacity:.75", "Feedback on your Modern Art bot"),
        element("p", "margin:.6em 0 .2em;font-size:1.8em;font-weight:bold", headline),
        *map(paragraph, filter(None, [*explanation, graded])),
        _heading("Remarks"),
        *(
            map(_remark, mark.remarks)
            if mark.remarks
            else [paragraph("None. The checks found nothing wrong.")]
        ),
        *([paragraph(_HARMLESS)] if mark.score and any(remark.traceback for remark in mark.remarks) else []),
        *_repeating(mark, terms),
    ]
    body = element("div", "max-width:820px;line-height:1.45;overflow-wrap:anywhere", *parts)
    page = Feedback(_DOCUMENT.format(title=escape(f"Feedback for {mark.name}"), body=body))
    lines = [f"- {remark._replace(for_instructor='').line}" for remark in mark.remarks]
    page._body, page._summary = body, "\n".join([mark.name, headline, *explanation, *lines])
    return page


def _explanation(score: Score, terms: Terms) -> Iterator[str]:
    yield (
        f"Your bot played {counted(score.games, 'game')} {terms.in_words}. "
        "The score is the share of them that it won; a tie is split. "
        f"A bot as good as its opponents scores {terms.par:.0%}. "
        f"At the end of a game yours had {score.mean_money:,.0f} in money, on average."
    )
    if score.low > terms.par:
        verdict = "So it is stronger than its opponents."
    elif score.high < terms.par:
        verdict = "So it is weaker than its opponents."
    else:
        verdict = "So these games cannot tell it from its opponents."
    yield (
        f"The cards bring luck, and other deals would give a different score. Over very many games "
        f"your bot would most likely win between {score.low:.1%} and {score.high:.1%}. "
        f"This is the 95% interval: a range made in this way is right 19 times in 20. {verdict}"
    )
    yield "Everyone had the same deals, seats and opponents. Nobody else's work changes your score."


def _why_no_score(mark: Mark) -> str:
    what = "Your bot failed too often to be scored" if mark.what else "No bot could be loaded from your work"
    return f"{what}. The first remark says why."


def _heading(words: str) -> str:
    return element("h3", "margin:1.2em 0 .3em", words)


def _remark(remark: Remark) -> str:
    parts = [paragraph(remark.text)]
    if remark.traceback:
        parts.append(reports.code(remark.traceback))
    if remark.view:
        parts += [
            paragraph(f"The position, with your bot in seat {remark.view.seat}:"),
            view_html(remark.view),
        ]
    return element("div", "margin:.6em 0;padding-left:.8em;border-left:3px solid #c8922a", *parts)


def _repeating(mark: Mark, terms: Terms) -> Iterator[str]:
    file = mark.file or "your file"
    yield _heading("To repeat the score" if mark.score else "To check your work")
    others = (
        "If it needs other files, put them all in one folder, put that in an empty one, and name the outer."
    )
    yield paragraph(f"Run this beside your file, with {terms.release}. {others}")
    call = terms.call(file) if mark.score else f"ma.check_submission({file!r})"
    yield reports.code(f"import modernart_widget as ma\n{call}")
    if mark.score and not mark.score.reproducible:
        yield paragraph("The deals will be the same, but the score may differ: the remarks say why.")
    if mark.score and not terms.opponents.code:
        yield paragraph("Ask your instructor for `opponents`.")
