"""Each artist's colour and emblem, and each auction's icon.

An emblem or icon is the `d` of one path in a 24×24 box, to be filled with `fill-rule="evenodd"`.
"""

from modernart_widget.engine.cards import Artist, Auction

COLOURS: dict[Artist, str] = {
    Artist.LITE_METAL: "#e9b21f",
    Artist.YOKO: "#1f8554",
    Artist.CHRISTIN_P: "#d3372f",
    Artist.KARL_GITTER: "#2470cf",
    Artist.KRYPTO: "#8b50c9",
}

# The colour of text on each of the COLOURS, with a contrast of at least 4.5:1.
INKS: dict[Artist, str] = {
    Artist.LITE_METAL: "#231a05",
    Artist.YOKO: "#ffffff",
    Artist.CHRISTIN_P: "#ffffff",
    Artist.KARL_GITTER: "#ffffff",
    Artist.KRYPTO: "#ffffff",
}

# A triangle, a leaf, a ring, a grid and a star, for those who cannot tell the colours apart.
EMBLEMS: dict[Artist, str] = {
    Artist.LITE_METAL: "M12 2 23 21H1Z",
    Artist.YOKO: "M22 2C9 1 1 7 3 18.5L15 9 5.5 21C17 23 23 15 22 2Z",
    Artist.CHRISTIN_P: "M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20Zm0 6a4 4 0 1 1 0 8 4 4 0 0 1 0-8Z",
    Artist.KARL_GITTER: "M3 3h8v8H3Zm10 0h8v8h-8ZM3 13h8v8H3Zm10 0h8v8h-8Z",
    Artist.KRYPTO: "M12 0 15.4 8.6 24 12 15.4 15.4 12 24 8.6 15.4 0 12 8.6 8.6Z",
}

ICONS: dict[Auction, str] = {
    # Arrows every which way.
    Auction.OPEN: (
        "M2 2h8L7.1 4.9 12 9.8l4.9-4.9L14 2h8v8l-2.9-2.9L14.2 12l4.9 4.9L22 14v8h-8l2.9-2.9L12 14.2"
        "l-4.9 4.9L10 22H2v-8l2.9 2.9L9.8 12 4.9 7.1 2 10Z"
    ),
    # An arrow that goes round once.
    Auction.ONCE_AROUND: ("M22 2v9h-9l3.4-3.4A6.3 6.3 0 1 0 17.8 14.4l3.4 1.4A10 10 0 1 1 19 5Z"),
    # A fist.
    Auction.SEALED: (
        "M3 5a2 2 0 0 1 4 0v4H3Zm5-1a2 2 0 0 1 4 0v5H8Zm5 0a2 2 0 0 1 4 0v7a2 2 0 0 1-4 0Z"
        "m5 1.5a2 2 0 0 1 4 0V11a2 2 0 0 1-4 0ZM2 10.2h8a2 2 0 0 1 0 4H7v1.2h3a3.2 3.2 0 0 0 2.9-1.9"
        "Q15 15 17.5 13.3q2 1.6 4.5.2 0 4-3.5 6V23H7v-3.5Q2 17 2 13Z"
    ),
    # A price tag.
    Auction.FIXED_PRICE: (
        "M3.5 2H12l10.2 10.2a1.5 1.5 0 0 1 0 2.1l-7.9 7.9a1.5 1.5 0 0 1-2.1 0L2 12V3.5A1.5 1.5 0 0 1 3.5 2Z"
        "M7.5 5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5Z"
    ),
    # Two cards.
    Auction.DOUBLE: (
        "M3.5 1h10A1.5 1.5 0 0 1 15 2.5V5H9.5A2.5 2.5 0 0 0 7 7.5V17H3.5A1.5 1.5 0 0 1 2 15.5v-13"
        "A1.5 1.5 0 0 1 3.5 1Zm7 6h10A1.5 1.5 0 0 1 22 8.5v13a1.5 1.5 0 0 1-1.5 1.5h-10A1.5 1.5 0 0 1 9 21.5"
        "v-13A1.5 1.5 0 0 1 10.5 7Z"
    ),
}
