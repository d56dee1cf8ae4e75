"""Chance that is drawn from the cards, so that a view always gives the same move."""

from hashlib import blake2b

from modernart_widget.engine.view import View


def draw(view: View, purpose: str) -> float:
    """From 0 up to 1. For one seat and purpose it holds until the next card is played."""
    cards = bytes([card._index for card in (*view.lot, *view.hand)])
    text = cards + bytes([view.seat or 0, view.round, *view._board.played]) + purpose.encode()
    return int.from_bytes(blake2b(text, digest_size=4).digest()) / 2**32
