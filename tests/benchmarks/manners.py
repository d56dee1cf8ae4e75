"""What a person could notice of each player, counted over finished games."""

from collections import Counter, defaultdict

import modernart_widget as ma
from modernart_widget.bots import estimate


class Manners:
    """Sums by the player's name. Prices are measured against `estimate` as a spectator sees it."""

    def __init__(self):
        self.sums = defaultdict(Counter)

    def watch(self, game):
        sums = [self.sums[name] for name in game.players]
        for seat in game.winners:
            sums[seat]["wins"] += 1 / len(game.winners)
        sales = {event.lot: event for event in game.events if isinstance(event, ma.events.Sold)}
        replay, round_seen, last_to_play = game._after(0), 0, None
        for seat, move in game._moves():
            view = replay.view(None)
            if view.round > round_seen:
                round_seen, hands = view.round, [replay.view(seat).in_hand for seat in range(len(sums))]
            if isinstance(move, ma.SetPrice):
                sums[seat].update(asked=move.amount, asked_for=estimate(view))
            if isinstance(move, ma.Offer | ma.AddCard):
                last_to_play = seat
            if sale := sales.pop(view.lot, None):
                self._note_sale(sums[sale.buyer], sale, view, hands[sale.buyer])
            replay.play(seat, move)
            if replay.over or replay.round > round_seen:
                sums[last_to_play]["rounds"] += 1

    @staticmethod
    def _note_sale(sums, sale, view, hand):
        sums.update(lots=1, backed=view.artist == max(hand, key=hand.get))
        fortunes = [
            money + sum(view.values[card.artist] for card in gallery)
            for money, gallery in zip(view.balances, view.galleries, strict=True)
        ]
        if sale.buyer != sale.auctioneer:
            place = "behind" if fortunes[sale.buyer] * len(fortunes) < sum(fortunes) else "ahead"
            sums.update({f"paid_{place}": sale.price, f"got_{place}": estimate(view)})

    def share(self, name, what):
        """Of all "wins", "lots" or "rounds" (ended), as a multiple of an even share."""
        return len(self.sums) * self.sums[name][what] / sum(sums[what] for sums in self.sums.values())

    def asking(self, name):
        return self.sums[name]["asked"] / self.sums[name]["asked_for"]

    def backing(self, name):
        """The share of its lots that are by the artist of whom it held most as the round began."""
        return self.sums[name]["backed"] / self.sums[name]["lots"]

    def paying(self, name, place):
        """What it paid to others when "ahead" of the table's average fortune, or "behind" it."""
        return self.sums[name][f"paid_{place}"] / self.sums[name][f"got_{place}"]
