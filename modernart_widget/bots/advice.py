"""The coach: what Expert would do, and why."""

from collections.abc import Mapping
from dataclasses import dataclass
from html import escape

from modernart_widget.engine.cards import Artist
from modernart_widget.engine.moves import Move

_PLACES = ("first", "second", "third")


@dataclass(frozen=True, slots=True, repr=False)
class Advice:
    """What Expert would do in one seat's place, from `advise(view)`.

    move: its move; None if the seat has nothing to decide.
    chances: by artist, the chances of ending this round first, second and third.
    payout, spread: the lot's expected payout and its standard deviation; 0 with no lot.
    limit: the highest price worth paying for the lot; None if the seat cannot be its buyer yet.
    reason: the same in words.
    """

    move: Move | None
    chances: Mapping[Artist, tuple[float, float, float]]
    payout: float
    spread: float
    limit: int | None
    reason: str

    def __repr__(self) -> str:
        lines = [f"Advice: {self.move!r}" if self.move else "Advice", self.reason]
        lines.append(" " * 12 + "".join(f"{place:>8}" for place in _PLACES))
        for artist, chances in self.chances.items():
            lines.append(f"{artist.label:<12}" + "".join(f"{chance:>8.0%}" for chance in chances))
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        head = "".join(f"<th>{place}</th>" for place in _PLACES)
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
