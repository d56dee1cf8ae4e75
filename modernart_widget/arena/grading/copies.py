"""Finding the submissions that are the same work."""

from collections import defaultdict
from collections.abc import Sequence

from modernart_widget.arena.homework.checking import Review
from modernart_widget.arena.homework.handouts import course_bots, remark_on_handout


def identical(reviews: Sequence[Review]) -> dict[str, list[str]]:
    """For each student, the others with the same code, and with bots that made the same moves.

    Those who handed in one file together are no copies of each other.
    """
    groups = defaultdict(list)
    for review in reviews:
        if code := _own_work(review):
            groups[code, review.findings.checksums].append(review.submission)
    return {
        got.name: [other.name for other in group if other.file != got.file]
        for group in groups.values()
        for got in group
    }


def _own_work(review: Review) -> str:
    """The fingerprint that two students would not share by chance, if there is one."""
    prints, given = review.prints, course_bots()
    if review.findings.plays_like or remark_on_handout(prints):
        return ""
    # Many will try the same few numbers in the handout's bot, so then the rest must agree too.
    is_slight = not review.submission.pickled or any(prints.outline == each.outline for each in given)
    return prints.whole if is_slight else prints.bot
