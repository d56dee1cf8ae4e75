"""Shuffling, stacking and dealing."""

import random
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

from modernart_widget._causes import because
from modernart_widget._numbers import count
from modernart_widget._spelling import brief, nearest
from modernart_widget.engine.cards import CARDS, Card
from modernart_widget.engine.rules import Rules, deal_sizes, whole_number

T = TypeVar("T")
Deck = tuple[Card, ...]
Cards = Iterable[Card | str]
Hands = Mapping[Any, Cards] | Sequence[Cards | None]


def shuffle(items: list[T], rng: Any) -> list[T]:
    """Fisher–Yates over `rng.random()`, the one stream that Python keeps the same for good."""
    for last in range(len(items) - 1, 0, -1):
        other = int(rng.random() * (last + 1))
        items[last], items[other] = items[other], items[last]
    return items


def shuffled_deck(seed: int | None) -> Deck:
    return tuple(shuffle(list(CARDS), random.Random(None if seed is None else count("seed", seed))))


def _as_cards(cards: Cards, what: str) -> list[Card]:
    if isinstance(cards, str | Card) or not isinstance(cards, Iterable):
        raise ValueError(f"{what} must be a list of cards or their ids, not {brief(cards)}.")
    return [Card(card) for card in cards]


def _refuse_repeats(cards: list[Card], where: str) -> None:
    seen: set[Card] = set()
    for card in cards:
        if card in seen:
            raise ValueError(because("card-twice", f"{card} is in {where} twice.", card=card.id))
        seen.add(card)


def given_deck(cards: Cards) -> Deck:
    deck = _as_cards(cards, "The deck")
    _refuse_repeats(deck, "the deck")
    if len(deck) != len(CARDS):
        missing = next(card for card in CARDS if card not in deck)
        message = f"The deck needs all {len(CARDS)} cards and has {len(deck)}: {missing} is missing."
        raise ValueError(because("card-missing", message, card=missing.id))
    return tuple(deck)


def deal_places(rules: Rules, seats: int) -> list[list[range]]:
    """Where in the deck each hand's cards lie, by round and then by seat. The mystery hand is last."""
    hands = seats + rules.mystery_hand
    places, start = [], 0
    for size in deal_sizes(rules, seats):
        places.append([range(start + hand * size, start + (hand + 1) * size) for hand in range(hands)])
        start += hands * size
    return places


def fill_deck(fixed: Mapping[int, Card], others: Iterable[Card]) -> Deck:
    """A deck with the `fixed` cards in their places, and the rest in the order of `others`."""
    taken = set(fixed.values())
    rest = (card for card in others if card not in taken)
    return tuple(fixed.get(place) or next(rest) for place in range(len(CARDS)))


def stacked_deck(hands: Hands, deck: Deck, rules: Rules, players: Sequence[str]) -> Deck:
    """`deck`, rearranged so that the first deal gives each seat the cards chosen for it."""
    if isinstance(hands, str) or not isinstance(hands, Mapping | Sequence):
        raise ValueError(f"hands must be a list by seat, or a dict by seat or name, not {brief(hands)}.")
    first_deal = deal_places(rules, len(players))[0]
    fixed: dict[int, Card] = {}
    for key, cards in hands.items() if isinstance(hands, Mapping) else enumerate(hands):
        seat = players.index(key) if key in players else whole_number(key)
        if seat is None and isinstance(key, str):
            by_lower_case = {name.lower(): name for name in players}
            guess = nearest(key, by_lower_case)
            hint = f"Did you mean {by_lower_case[guess]!r}?" if guess else f"The players are {list(players)}."
            raise ValueError(f"hands has cards for {brief(key)}, who is not at the table. {hint}")
        if seat is None or seat not in range(len(players)):
            raise ValueError(
                f"hands has cards for seat {brief(key)}, but the seats are 0 to {len(players) - 1}."
            )
        hand = _as_cards(() if cards is None else cards, f"{players[seat]}'s hand")
        places = first_deal[seat]
        if places[0] in fixed:
            raise ValueError(f"hands has cards for {players[seat]} twice.")
        if len(hand) > len(places):
            raise ValueError(
                f"{players[seat]}'s hand has {len(hand)} cards, but these rules deal {len(places)} at first."
            )
        fixed.update(zip(places, hand, strict=False))
    _refuse_repeats(list(fixed.values()), "the hands")
    return fill_deck(fixed, deck)
