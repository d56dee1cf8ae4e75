"""The five artists, the five auction types and the 70 cards."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from typing import NoReturn, TypeVar

from modernart_widget._causes import because
from modernart_widget._spelling import brief, unknown

T = TypeVar("T", covariant=True)


class Artist(StrEnum):
    """An artist. The order is that of the tableau, which breaks ties."""

    LITE_METAL = "lite-metal"
    YOKO = "yoko"
    CHRISTIN_P = "christin-p"
    KARL_GITTER = "karl-gitter"
    KRYPTO = "krypto"

    @property
    def label(self) -> str:
        """The name as it is printed on a card."""
        return "Christin P." if self is Artist.CHRISTIN_P else self.value.replace("-", " ").title()

    def __repr__(self) -> str:
        return repr(self.value)

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise ValueError(unknown("artist", value, cls))


class Auction(StrEnum):
    """How a card is sold."""

    OPEN = "open"
    ONCE_AROUND = "once-around"
    SEALED = "sealed"
    FIXED_PRICE = "fixed-price"
    DOUBLE = "double"

    def __repr__(self) -> str:
        return repr(self.value)

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise ValueError(unknown("auction", value, cls))


ARTISTS = tuple(Artist)
COLUMN: dict[str, int] = {artist: column for column, artist in enumerate(ARTISTS)}

# How many cards of each auction type, in the order of Auction.
_PRINT_RUN = {
    Artist.LITE_METAL: (3, 3, 2, 2, 2),
    Artist.YOKO: (3, 2, 3, 3, 2),
    Artist.CHRISTIN_P: (3, 3, 3, 3, 2),
    Artist.KARL_GITTER: (3, 3, 3, 3, 3),
    Artist.KRYPTO: (4, 3, 3, 3, 3),
}


class Card:
    """A painting, such as `Card("yoko-sealed-2")`. Each exists once; cards sort in tableau order."""

    __slots__ = ("_column", "_index", "artist", "auction", "id")

    id: str
    artist: Artist
    auction: Auction
    _column: int  # the artist's place on the tableau
    _index: int  # the card's place in CARDS

    def __new__(cls, id: "str | Card") -> "Card":
        card = find_card(id)
        if card is None:
            raise ValueError(because("unknown", unknown("card", id, _BY_ID), word=brief(id)))
        return card

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A card cannot be changed.")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("A card cannot be changed.")

    def __reduce__(self) -> tuple[type["Card"], tuple[str]]:
        return Card, (self.id,)

    def __hash__(self) -> int:
        # Not the address: a set of cards must iterate alike in every process.
        return self._index

    def __lt__(self, other: "Card") -> bool:
        return self._index < other._index if isinstance(other, Card) else NotImplemented

    def __str__(self) -> str:
        return self.id

    def __repr__(self) -> str:
        return f"Card({self.id!r})"

    def _repr_svg_(self) -> str:
        from modernart_widget.art.static import card_svg

        return card_svg(self)


def _print_cards() -> tuple[Card, ...]:
    cards: list[Card] = []
    for artist, copies in _PRINT_RUN.items():
        for auction, count in zip(Auction, copies, strict=True):
            for number in range(1, count + 1):
                card = object.__new__(Card)
                values = (COLUMN[artist], len(cards), artist, auction, f"{artist}-{auction}-{number}")
                for name, value in zip(Card.__slots__, values, strict=True):
                    object.__setattr__(card, name, value)
                cards.append(card)
    return tuple(cards)


CARDS = _print_cards()
_BY_ID = {card.id: card for card in CARDS}


def find_card(card: object) -> Card | None:
    """The card that this is or names, if there is one."""
    if isinstance(card, Card):
        return card
    return _BY_ID.get(card) if isinstance(card, str) else None


class ByArtist(Mapping[Artist, T]):
    """A read-only mapping with a value for each artist, in tableau order."""

    __slots__ = ("_row",)

    def __init__(self, row: Sequence[T]) -> None:
        self._row = tuple(row)

    def __getitem__(self, artist: Artist | str) -> T:
        try:
            return self._row[COLUMN[artist]]
        except KeyError:
            raise KeyError(unknown("artist", artist, ARTISTS)) from None

    def __iter__(self) -> Iterator[Artist]:
        return iter(ARTISTS)

    def __len__(self) -> int:
        return len(ARTISTS)

    def __hash__(self) -> int:
        return hash(self._row)

    def __reduce__(self) -> tuple[type, tuple[tuple[T, ...]]]:
        return ByArtist, (self._row,)

    def __repr__(self) -> str:
        return repr(dict(self))


def count_by_artist(cards: Iterable[Card]) -> ByArtist[int]:
    counts = [0] * len(ARTISTS)
    for card in cards:
        counts[card._column] += 1
    return ByArtist(counts)
