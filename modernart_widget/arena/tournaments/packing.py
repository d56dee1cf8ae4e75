"""A game between bots in two bytes a move. The seat is always the first of `to_act`, so it is left out."""

import struct
from collections.abc import Iterable

from modernart_widget.engine import moves
from modernart_widget.engine.cards import CARDS
from modernart_widget.engine.game import Game
from modernart_widget.engine.moves import AddCard, AmountMove, CardMove, Move, SetPrice
from modernart_widget.engine.rules import STEP

_PLAIN = (moves.PASS, moves.BUY, moves.REVEAL)
_FIRST_CARD = len(_PLAIN)
_FIRST_AMOUNT = _FIRST_CARD + 2 * len(CARDS)


def pack_moves(made: Iterable[Move]) -> bytes:
    """Moves that a game has accepted."""
    codes = [0 if move is moves.PASS else _code(move) for move in made]
    return struct.pack(f"<{len(codes)}H", *codes)


def replay(game: Game, packed: bytes) -> Game:
    """Play the packed moves on a new game."""
    for (code,) in struct.iter_unpack("<H", packed):
        game.play(game.to_act[0], _move(code))
    return game


def _code(move: Move) -> int:
    if isinstance(move, AmountMove):
        return _FIRST_AMOUNT + 2 * (int(move.amount) // STEP) + isinstance(move, SetPrice)
    if isinstance(move, CardMove):
        return _FIRST_CARD + 2 * move.card._index + isinstance(move, AddCard)
    return _PLAIN.index(move)


def _move(code: int) -> Move:
    if code >= _FIRST_AMOUNT:
        steps, is_price = divmod(code - _FIRST_AMOUNT, 2)
        return moves.set_price(steps * STEP) if is_price else moves.bid(steps * STEP)
    if code >= _FIRST_CARD:
        index, is_second = divmod(code - _FIRST_CARD, 2)
        return moves.add_card(CARDS[index]) if is_second else moves.offer(CARDS[index])
    return _PLAIN[code]
