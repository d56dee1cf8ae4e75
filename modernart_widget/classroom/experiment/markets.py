"""Which of the lab's markets and formats an experiment takes, and what tells two markets apart."""

from modernart_widget._spelling import unknown
from modernart_widget.classroom.results.markets import identity, stored
from modernart_widget.lab.formats import FORMATS, NAMED
from modernart_widget.lab.markets import Market


def check_playable(format: object, market: object) -> None:
    """The student hands in one bid a round, as a buyer. Other mistakes are for the lab to name."""
    if isinstance(format, str) and format not in NAMED:
        own = "A format of your own is written lab.Sealed(lambda bids: [bids[2]])."
        raise ValueError(f"{unknown('format', format, FORMATS)} {own}")
    if isinstance(format, str) and format not in FORMATS:
        raise ValueError(
            f'A solo experiment cannot play "{format}". A room can. Or give a lab.Sealed with prizes: '
            "lab.Sealed(lambda bids: [bids[2], bids[2]], prizes=[1, 1]) sells two at a uniform price."
        )
    if isinstance(market, Market) and market._sign < 0:
        raise ValueError(
            "A solo experiment cannot play procurement: its student is a buyer. Give it lab.PrivateValues, "
            "or play lab.PrivateCosts with room.experiment."
        )
    if isinstance(market, Market) and market._demand > 1:
        raise ValueError(
            f"In a solo experiment each bidder wants one unit, not {market._demand}. Leave out demand=, or "
            "play this market with room.experiment."
        )


def cells(market: Market) -> dict[str, str]:
    """What a `Row` says of it."""
    text, data = stored(market)
    return {"market": text, "market_data": data}


def fingerprint(market: Market) -> str:
    return identity(market)
