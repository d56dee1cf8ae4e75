"""`advise`: Expert's move, with its reasons."""

from collections.abc import Mapping
from dataclasses import dataclass
from html import escape

import numpy as np

from modernart_widget._spelling import brief
from modernart_widget.bots.coach import wording
from modernart_widget.bots.expert import Expert
from modernart_widget.bots.expert.networks import trained
from modernart_widget.bots.expert.outlook import foresee, pay_by_place
from modernart_widget.bots.expert.position import UNRANKED, Array, Position
from modernart_widget.bots.expert.reading import position_of
from modernart_widget.engine.cards import ARTISTS, Artist, Auction, ByArtist
from modernart_widget.engine.moves import Bid, Move
from modernart_widget.engine.rules import STEP
from modernart_widget.engine.view import View

_BALANCING_PASSES = 60
_NO_CHANCES = ByArtist([(0.0, 0.0, 0.0)] * len(ARTISTS))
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


def advise(view: View) -> Advice:
    """What Expert would do in this seat's place, and why. It uses nothing that the seat cannot see."""
    if not isinstance(view, View):
        raise TypeError(f"advise needs a view, such as game.view(0), not {brief(view)}.")
    if view.seat is None:
        raise ValueError("A spectator has no hand to advise on. Pass a seat's view, such as game.view(0).")
    if not view._phase.to_act:
        return Advice(None, _NO_CHANCES, 0.0, 0.0, None, "The game is over.")
    expert = Expert()
    move = expert.act(view) if view.decision else None
    position = position_of(view, expert._read(view))
    chances = _chances(view, position)
    pays = STEP * pay_by_place(position.columns[0]).astype(float)
    payout, spread = _lot_payout(view, chances, pays)
    limit = _limit(expert, view, move)
    facts = wording.Facts(view, payout, spread, limit, ByArtist((chances * pays).sum(1).tolist()))
    by_artist = ByArtist([(first, second, third) for first, second, third, _ in chances.tolist()])
    return Advice(move, by_artist, payout, spread, limit, wording.explain(move, facts))


def _on_sale(view: View) -> bool:
    return view.auction not in (None, Auction.DOUBLE)


def _chances(view: View, position: Position) -> Array:
    """(artist, place). With a lot on sale, the average over who may buy it."""
    if _on_sale(view):
        buyers = np.arange(len(view.players))
        position = position.take(np.zeros_like(buyers))
        position.sell(buyers, np.zeros_like(position.money))
    chances = foresee(trained(), position).chances.astype(float).mean(0)
    # The network judges each artist apart. But somebody comes first, and no place is given twice.
    may_stay_empty = np.arange(UNRANKED) >= max(int(np.count_nonzero(position.played[0])), 1)
    for _ in range(_BALANCING_PASSES):
        totals = chances[:, :UNRANKED].sum(0)
        chances[:, :UNRANKED] /= np.where(may_stay_empty, np.maximum(totals, 1), totals)
        chances /= chances.sum(1, keepdims=True)
    return chances  # type: ignore[no-any-return]


def _lot_payout(view: View, chances: Array, pays: Array) -> tuple[float, float]:
    if not view.lot:
        return 0.0, 0.0
    column = view.lot[0]._column
    outcomes = len(view.lot) * pays[column]
    mean = float(chances[column] @ outcomes)
    return mean, float(np.sqrt(chances[column] @ (outcomes - mean) ** 2))


def _limit(expert: Expert, view: View, move: Move | None) -> int | None:
    if not _on_sale(view):
        return None
    # A bid that must also beat those still to speak can be above the break-even with the leader.
    return max(int(expert.choose_limit(view)), move.amount if isinstance(move, Bid) else 0)
