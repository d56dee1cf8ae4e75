"""The 70 paintings: each card has a work of its own, by its artist."""

import zlib
from functools import cache

from modernart_widget.art import christin_p, karl_gitter, krypto, lite_metal, yoko
from modernart_widget.art.canvas import Canvas, Work
from modernart_widget.engine.cards import CARDS, Card

# In the order of the cards, which never changes.
_WORKS: dict[Card, Work] = dict(
    zip(
        CARDS,
        (*lite_metal.WORKS, *yoko.WORKS, *christin_p.WORKS, *karl_gitter.WORKS, *krypto.WORKS),
        strict=True,
    )
)


@cache
def painting_svg(card: Card) -> str:
    """A card's canvas, as a standalone SVG of 80×100. It does not name the card."""
    canvas = Canvas(seed=zlib.crc32(card.id.encode()))
    _WORKS[card](canvas)
    return canvas.svg()
