"""The advice on a card: which to play, and the one reason that matters."""

import numpy as np

from modernart_widget.bots.coach.chances import about, forecast
from modernart_widget.bots.coach.guidance import same_kind
from modernart_widget.bots.coach.wording import Sentence, say
from modernart_widget.bots.expert import Expert
from modernart_widget.bots.expert.position import Array
from modernart_widget.bots.valuation import one_more
from modernart_widget.engine.cards import ARTISTS, Auction, Card, count_by_artist
from modernart_widget.engine.moves import PASS, REVEAL, AddCard, CardMove, Move, Offer
from modernart_widget.engine.rules import CARDS_TO_END_ROUND, STEP
from modernart_widget.engine.scoring import payouts
from modernart_widget.engine.view import View

_LEAST_EFFECT = STEP  # worth giving as a reason
_LIKELY_END = 0.1  # the least chance of ending the round that is worth naming
# What a change in an artist's worth is to the seat: for the card that it sells, and for one that it keeps.
_SALE_SHARE, _KEPT_SHARE = 0.75, 0.4


def action(move: Move) -> Sentence:
    if isinstance(move, CardMove):
        return say("offer" if isinstance(move, Offer) else "add", card=move.card.id)
    return say("reveal" if move == REVEAL else "pass")


class CardCoach:
    """Compares the advised move with the others by what each does to the worth of every painting."""

    def __init__(self, expert: Expert, view: View, move: Move) -> None:
        self._expert, self._view, self._move = expert, view, move
        self._seat = view.seat or 0
        # The cards that it deals out are never looked at: only this seat's view of a move is.
        self._game = view.sample(0)
        galleries = np.array([list(count_by_artist(cards).values()) for cards in view.galleries])
        self._mine, self._theirs = galleries[self._seat], np.delete(galleries, self._seat, axis=0)

    def reason(self) -> Sentence:
        view, move = self._view, self._move
        if view.decision == "reveal":
            return self._why_reveal()
        if not isinstance(move, CardMove):
            return self._why_not_add()
        is_forced = len(same_kind(view, move)) == len(view.legal_moves)
        if self._ends_round(move.card):
            return say("why.forced-end") if is_forced else self._why_end(move.card)
        if is_forced:
            return say("why.forced", count=len(view.hand))
        if isinstance(move, AddCard):
            payout = about(2 * self._worth_after(move)[move.card._column])
            return say("why.both" if view.is_auctioneer else "why.take-over", payout=payout)
        if move.card.auction is Auction.DOUBLE:
            second = self._expert.act(self._after(move))
            if isinstance(second, AddCard):
                return say(
                    "why.pair-ends" if self._ends_round(second.card, 2) else "why.pair", card=second.card.id
                )
        return self._why_offer(move.card)

    def _ends_round(self, card: Card, cards: int = 1) -> bool:
        view = self._view
        return view.played[card.artist] + cards >= CARDS_TO_END_ROUND or sum(view.hand_sizes) == cards

    def _after(self, move: Move) -> View:
        game = self._game.copy()
        game.play(self._seat, move)
        return game.view(self._seat)

    def _worth_after(self, move: Move) -> Array:
        """(artist): what a painting then pays on average."""
        board = self._view._board
        if not isinstance(move, CardMove):
            return forecast(self._expert, self._view).worth
        if self._ends_round(move.card):
            return np.array(payouts(one_more(board.played, move.card._column), board.columns), float)
        return forecast(self._expert, self._after(move)).worth

    def _other_artists(self, card: Card) -> list[Move]:
        """One move for each other artist that could be played, or else the pass."""
        moves = {move.card.artist: move for move in self._view.legal_moves if isinstance(move, CardMove)}
        return (
            [PASS]
            if self._view.lot
            else [move for artist, move in moves.items() if artist is not card.artist]
        )

    def _why_end(self, card: Card) -> Sentence:
        view, now = self._view, self._worth_after(self._move)
        mine, theirs = int(self._mine @ now), self._theirs @ now
        is_last = view.round == view.rules.rounds
        if is_last and view.money + mine > max(np.delete(view.balances, self._seat) + theirs):
            return say("why.end-wins")
        going_on = [
            m for m in self._other_artists(card) if not (isinstance(m, CardMove) and self._ends_round(m.card))
        ]
        if not going_on:
            return say("why.end-least-bad")
        later = np.mean([self._worth_after(move) for move in going_on], axis=0)
        gain, loss = mine - self._mine @ later, self._theirs @ later - theirs
        if gain >= max(_LEAST_EFFECT, loss.mean()):
            return say("why.end-mine", amount=mine, later=about(self._mine @ later))
        if loss.sum() >= _LEAST_EFFECT:
            return say("why.end-theirs", amount=about(loss.sum()))
        if mine > theirs.max():
            return say("why.end-ahead", amount=mine, theirs=int(theirs.max()))
        return say("why.end-sales" if is_last else "why.end-keeps")

    def _why_offer(self, card: Card) -> Sentence:
        view, column, worth = self._view, card._column, self._worth_after(self._move)
        others = [move for move in self._other_artists(card) if isinstance(move, CardMove)]
        is_lone_double = card.auction is Auction.DOUBLE
        if not others:
            return say("why.lone-double" if is_lone_double else "why.one-artist", artist=card.artist.label)
        worths = np.array([self._worth_after(move) for move in others])
        change = worth - worths.mean(0)
        sales = [
            0 if self._ends_round(m.card) else w[m.card._column] for m, w in zip(others, worths, strict=True)
        ]
        artist, kept = card.artist.label, view.in_hand[card.artist] - 1
        effects: list[tuple[float, Sentence]] = []
        if not is_lone_double and worth[column] >= max(sales):
            best = say("why.sells-best", payout=about(worth[column]))
            effects.append((_SALE_SHARE * (worth[column] - np.mean(sales)), best))
        if count := int(self._mine[column]):
            gain = count * change[column]
            effects.append((gain, say("why.lifts-mine", artist=artist, count=count, gain=about(gain))))
        if kept:
            gain = _KEPT_SHARE * kept * change[column]
            effects.append((gain, say("why.lifts-hand", artist=artist, count=kept)))
        # Only where they own more than I do is an artist's fall my gain.
        falls = -change * (self._theirs.mean(0) - self._mine) * (change < 0)
        hit = int(falls.argmax())
        count = int(self._theirs[:, hit].sum())
        effects.append((falls[hit], say("why.hurts", artist=ARTISTS[hit].label, count=count)))
        effect, reason = max(effects, key=lambda pair: pair[0])
        if effect >= _LEAST_EFFECT:
            return reason
        return (
            say("why.lone-double")
            if is_lone_double
            else self._why_keep_the_rest(others, worths, worth[column])
        )

    def _why_keep_the_rest(self, others: list[CardMove], worths: Array, sale: float) -> Sentence:
        view = self._view
        if all(self._ends_round(move.card) for move in others):
            return say("why.plays-on")
        worth, dearest = max(
            (float(worth[move.card._column]), move.card.artist.label)
            for move, worth in zip(others, worths, strict=True)
            if not self._ends_round(move.card)
        )
        if worth >= sale + _LEAST_EFFECT and view.round < view.rules.rounds:
            return say("why.saves", artist=dearest)
        return say("why.on-balance")

    def _why_not_add(self) -> Sentence:
        view = self._view
        fitting = [move for move in view.legal_moves if isinstance(move, CardMove)]
        if not fitting:
            return say("why.no-match")
        if self._ends_round(fitting[0].card):
            return say("why.add-would-end")
        change = self._worth_after(fitting[0]) - self._worth_after(PASS)
        card = view.lot[0]
        if (self._theirs.mean(0) - self._mine)[card._column] * change[card._column] >= _LEAST_EFFECT:
            count = int(self._theirs[:, card._column].sum())
            return say("why.add-helps-them", artist=card.artist.label, count=count)
        return say("why.add-free" if view.is_auctioneer else "why.add-keeps")

    def _why_reveal(self) -> Sentence:
        view, unseen = self._view, self._view.unseen
        ending = sum(view.played[card.artist] + 1 == CARDS_TO_END_ROUND for card in unseen)
        verb = "reveal" if self._move == REVEAL else "hide"
        if ending >= _LIKELY_END * len(unseen):
            return say(f"why.{verb}-end", chance=round(100 * ending / len(unseen)))
        return say(f"why.{verb}")
