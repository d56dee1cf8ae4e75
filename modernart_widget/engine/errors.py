"""The engine's two errors, and the words for a refused move."""

from typing import Any


class IllegalMove(ValueError):
    """The rules do not allow this move now. The game has not changed."""

    # For the table, which says it in the player's language.
    _reason = "not-a-move"
    _facts: dict[str, Any]


class RecordError(ValueError):
    """A saved game cannot be read."""


REASONS = {
    "over": "the game is over.",
    "not-your-turn": "we are waiting for {waiting}.",
    "leading": "the leading bidder waits for somebody else to bid.",
    "passed": "who has passed is out until somebody else bids.",
    "fist-closed": "that fist is already closed.",
    "not-a-move": "that is not a move. Play one such as Offer(card), Bid(12_000) or Pass().",
    "wrong-move": "the move now is {expected}.",
    "unknown-card": "there is no such card.{hint}",
    "not-in-hand": "that card is not in the hand.",
    "no-match": "the second card must be by {artist} and not a double.",
    "not-whole": "an amount must be a whole number (an int).{hint}",
    "step": "money moves in steps of 1,000.{hint}",
    "negative": "a price cannot be below 0.",
    "too-low": "the lowest bid is {lowest:,}.",
    "outbid": "a bid must top the {high_bid:,} that stands.",
    "too-much": "that is more than the {money:,} behind the screen.",
    "cannot-pay": "the price of {price:,} is more than the {money:,} behind the screen.",
}


class Refusal(Exception):
    """Raised by a rule that knows why a move is wrong, but not who made it."""

    def __init__(self, reason: str, **facts: Any) -> None:
        self.reason = reason
        self.facts = facts

    def as_illegal_move(self, player: str, attempt: str) -> IllegalMove:
        error = IllegalMove(f"{player} cannot {attempt}: {REASONS[self.reason].format(**self.facts)}")
        error._reason, error._facts = self.reason, self.facts
        return error
