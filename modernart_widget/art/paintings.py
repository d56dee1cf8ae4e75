"""The 70 paintings."""

from modernart_widget.art.symbols import COLOURS, EMBLEMS, INKS
from modernart_widget.engine.cards import Card


def painting_svg(card: Card) -> str:
    """A card's canvas, as a standalone SVG of 80×100."""
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 80 100">'
        f'<path d="M0 0h80v100H0z" fill="{COLOURS[card.artist]}"/>'
        f'<path d="{EMBLEMS[card.artist]}" fill="{INKS[card.artist]}" fill-rule="evenodd" '
        f'transform="translate(16 {card._index % 16 * 3})scale(2)"/></svg>'
    )
