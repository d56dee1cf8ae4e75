"""The paintings and symbols, sent once. All 70 are there, so they tell nothing about a hand."""

from functools import cache

from modernart_widget.art.paintings import painting_svg
from modernart_widget.art.symbols import COLOURS, EMBLEMS, ICONS, INKS
from modernart_widget.engine.cards import ARTISTS, CARDS, Auction
from modernart_widget.wire.intent import Json


@cache
def art_state() -> Json:
    artists = [
        {
            "id": artist.value,
            "name": artist.label,
            "colour": COLOURS[artist],
            "ink": INKS[artist],
            "emblem": EMBLEMS[artist],
            "paintings": {
                auction.value: [painting_svg(c) for c in CARDS if (c.artist, c.auction) == (artist, auction)]
                for auction in Auction
            },
        }
        for artist in ARTISTS
    ]
    return {"artists": artists, "icons": {auction.value: path for auction, path in ICONS.items()}}
