"""From whatever a user calls a bot to the copy that plays one seat of one game."""

import copy
import hashlib
import random
from collections.abc import Callable

from modernart_widget._spelling import brief
from modernart_widget.bots.base import BadAnswer, Bot, bad_answer
from modernart_widget.engine.deck import Deck
from modernart_widget.engine.moves import PASS, Move, offer, set_price
from modernart_widget.engine.view import View

BotLike = Bot | type[Bot] | Callable[[View], float]


class FunctionBot(Bot):
    """A bot whose limit is a plain function of the view."""

    def __init__(self, function: Callable[[View], float]) -> None:
        name = getattr(getattr(function, "func", function), "__name__", type(function).__name__)
        super().__init__("lambda" if name == "<lambda>" else name)
        self.function = function

    def choose_limit(self, view: View) -> float:
        return self.function(view)

    def _bad_answer(self, hook: str, answer: object, wanted: str) -> BadAnswer:
        if isinstance(answer, Move):
            wanted += " (to choose moves yourself, subclass ma.Bot and write act)"
        return bad_answer(self.name, answer, wanted)


def as_bot(player: object) -> Bot:
    """A `Bot`, from one, from its class, or from a function that returns a limit."""
    if isinstance(player, Bot):
        return player
    if isinstance(player, type):
        if issubclass(player, Bot):
            return player()
        raise TypeError(f"{player.__name__} is not a bot. Write `class {player.__name__}(ma.Bot):`.")
    if callable(player):
        return FunctionBot(player)
    raise TypeError(f"A bot is a Bot, a Bot class or a function of the view, not {brief(player)}.")


def seat_seed(bot: Bot, deck: Deck, seat: int) -> int:
    """A hash of the deck, the seat and the bot's own seed."""
    text = bytes([card._index for card in deck]) + f"/{seat}/{bot._seed!r}".encode()
    return int.from_bytes(hashlib.blake2b(text, digest_size=8).digest())


def seated(bot: Bot, deck: Deck, seat: int) -> Bot:
    """This seat's own copy of a bot, with its own stream of chance."""
    rng = random.Random(seat_seed(bot, deck, seat))
    try:
        twin = copy.deepcopy(bot, {id(bot.rng): rng})
    except TypeError:  # it holds something that cannot be copied, such as a module or an open file
        twin = copy.copy(bot)
        vars(twin).update({name: _copied_if_possible(value) for name, value in vars(bot).items()})
    twin.rng = rng
    return twin


def _copied_if_possible(value: object) -> object:
    try:
        return copy.deepcopy(value)
    except TypeError:
        return value


def ask(bot: Bot, view: View) -> Move:
    """The bot's move. It is a move, but only the game can say whether it is legal."""
    move: object = bot.act(view)
    if not isinstance(move, Move):
        raise bad_answer(f"{bot.name}.act", move, "a move, such as ma.Pass() or one of view.legal_moves")
    return move


def harmless_move(view: View) -> Move:
    """A pass, else the first card, else a price of 0."""
    if view.decision == "offer":
        return offer(view.hand[0])
    return set_price(0) if view.decision == "price" else PASS
