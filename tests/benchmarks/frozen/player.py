"""The frozen Expert as a `Bot`."""

import modernart_widget as ma
from tests.benchmarks.frozen import thinking
from tests.benchmarks.frozen.networks import trained
from tests.benchmarks.frozen.reading import notes_for


class FrozenExpert(ma.Bot):
    notes = appraised = None

    def act(self, view):
        if len(view.legal_moves) == 1:
            return view.legal_moves[0]
        if view.decision in ("offer", "add", "reveal"):
            merits = thinking.card_merits(trained(), view, self.read(view))
            return max(merits, key=merits.get)
        appraisal = self.appraisal(view)
        limit, amount = appraisal.limit(view), appraisal.amount(view)
        if view.decision == "price":
            return ma.SetPrice(amount)
        if view.decision == "buy":
            return ma.Buy() if view.price <= limit else ma.Pass()
        if view.auction == "sealed":
            return ma.Bid(amount) if amount else ma.Pass()
        return thinking.bid_aloud(view, limit, amount)

    def read(self, view):
        self.notes = notes_for(view, self.notes)
        return self.notes

    def appraisal(self, view):
        key = (view.seat, view.hand, view._board)
        if self.appraised is None or self.appraised[0] != key:
            self.appraised = key, thinking.appraise(trained(), view, self.read(view))
        return self.appraised[1]
