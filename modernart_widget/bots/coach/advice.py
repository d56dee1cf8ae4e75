"""`advise`: Expert's move, with its reasons."""

from collections.abc import Mapping
from dataclasses import dataclass
from html import escape

from modernart_widget._spelling import brief
from modernart_widget.bots.coach.counsel import counsel
from modernart_widget.bots.coach.wording import PLACES, in_english, outcomes_in_english
from modernart_widget.engine.cards import ARTISTS, Artist, ByArtist
from modernart_widget.engine.moves import Move
from modernart_widget.engine.view import View

_NO_CHANCES = ByArtist([(0.0, 0.0, 0.0)] * len(ARTISTS))


@dataclass(frozen=True, slots=True, repr=False)
class Advice:
    """What Expert would do in one seat's place, from `advise(view)`.

    move: its move; None if the seat has nothing to decide.
    chances: by artist, the chances of ending this round first, second and third.
    payout, spread: the lot's expected payout and its standard deviation; 0 with no lot.
    limit: the highest price worth paying for the lot; None if the seat cannot be its buyer yet.
    reason: the move, the one reason that matters, and what the lot may pay, in English.
    """

    move: Move | None
    chances: Mapping[Artist, tuple[float, float, float]]
    payout: float
    spread: float
    limit: int | None
    reason: str

    def __repr__(self) -> str:
        lines = [f"Advice: {self.move!r}" if self.move else "Advice", self.reason]
        lines.append(f"{'Chance of':<12}" + "".join(f"{place:>8}" for place in PLACES))
        for artist, chances in self.chances.items():
            lines.append(f"{artist.label:<12}" + "".join(f"{chance:>8.0%}" for chance in chances))
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        head = "".join(f"<th>{place}</th>" for place in PLACES)
        rows = "".join(
            f"<tr><th>{artist.label}</th>{''.join(map(_bar, chances))}</tr>"
            for artist, chances in self.chances.items()
        )
        move = f"<code>{escape(repr(self.move))}</code> " if self.move else ""
        return (
            f'<div style="max-width:44em"><p>{move}{escape(self.reason)}</p>'
            f"<table><thead><tr><th>Chance of</th>{head}</tr></thead><tbody>{rows}</tbody></table></div>"
        )


def _bar(chance: float) -> str:
    fill = f"linear-gradient(to right,rgba(66,133,200,.45) {chance:.0%},transparent {chance:.0%})"
    return f'<td style="min-width:6em;background:{fill}">{chance:.0%}</td>'


def advise(view: View) -> Advice:
    """What Expert would do in this seat's place, and why. It uses nothing that the seat cannot see."""
    if not isinstance(view, View):
        raise TypeError(f"advise needs a view, such as game.view(0), not {brief(view)}.")
    if view.seat is None:
        raise ValueError("A spectator has no hand to advise on. Pass a seat's view, such as game.view(0).")
    if not view._phase.to_act:
        return Advice(None, _NO_CHANCES, 0.0, 0.0, None, "The game is over.")
    (move, limit), action, reason, outcomes, forecast = counsel(view)
    sentences = [in_english(action, view), in_english(reason, view)]
    if outcomes:
        sentences.append(outcomes_in_english(outcomes, view.lot[0].artist.label))
    chances = ByArtist([(first, second, third) for first, second, third, _ in forecast.chances.tolist()])
    return Advice(move, chances, *forecast.payout(view), limit, " ".join(sentences))
