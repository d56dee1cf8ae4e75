"""How long to wait before a bot moves, in multiples of the pace, so that a person can follow."""

from modernart_widget.engine.auctions import Open, Sealed
from modernart_widget.engine.events import FistsOpened, Moved, Settled, Sold
from modernart_widget.engine.game import Game
from modernart_widget.engine.moves import Pass

_AFTER_SALE = 2.5
_AFTER_FISTS = 3.5
_AFTER_CARD = 1.25
_AFTER_BID = 0.75
_AFTER_PASS = 0.6
_QUIET = 0.25  # fists closing, and open-auction passes before the call
_CALL = 0.9
_CALLED_PASSES = 2  # the last two passes are "going once" and "going twice"


def beats(game: Game) -> float:
    phase, recent = game._state.phase, game._state.recent
    if not recent:
        return _AFTER_CARD
    if phase.lot is None:
        kinds = set(map(type, recent))
        if Sold not in kinds or Settled in kinds:
            return _AFTER_CARD
        return _AFTER_FISTS if FistsOpened in kinds else _AFTER_SALE
    if isinstance(phase, Sealed):
        return _QUIET
    last = recent[-1]
    if not (isinstance(last, Moved) and isinstance(last.move, Pass)):
        return _AFTER_BID
    if isinstance(phase, Open):
        return _CALL if phase.high_bid and len(phase.to_act) <= _CALLED_PASSES else _QUIET
    return _AFTER_PASS
