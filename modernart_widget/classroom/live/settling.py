"""How a group's auction has ended: by the lab's own rules, with a line for each student."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from modernart_widget.classroom.experiment import rules
from modernart_widget.classroom.live.patience import in_time
from modernart_widget.classroom.live.records import Json, Line, Result
from modernart_widget.lab import results
from modernart_widget.lab.formats.outcomes import NOBODY, Outcome, Series
from modernart_widget.lab.formats.several import SequentialAuction
from modernart_widget.lab.markets import Draw
from modernart_widget.lab.strategies import StrategyError
from modernart_widget.wire.classroom_snapshots import Award

if TYPE_CHECKING:
    from modernart_widget.classroom.live.auctions import GroupAuction

# With several bids each, settling takes about bids × units steps, and it is done again for each student.
_MOST_STEPS = 500

Shares = list[tuple[float, float]]  # a prize and a payment for each of a seat's bids


def sell(auction: "GroupAuction", sale: int) -> Outcome:
    """Settle one sale, and note its winner and price. Raises `RuleFailed`."""
    outcome, bidding = _settled(auction, sale, auction.final_bids(sale)), auction.record.sales[sale]
    if (winner := int(outcome.winner[0])) != NOBODY:
        bidding.winner, bidding.price = winner, auction.treatment.round_profit(outcome.price[0])
    return outcome


def result(auction: "GroupAuction") -> Result:
    format, record, treatment = auction.format, auction.record, auction.treatment
    outcomes = [sell(auction, sale) for sale in range(len(record.sales))]
    shares = [[_shares(auction, outcome, seat) for seat in auction.seats] for outcome in outcomes]
    if isinstance(format, SequentialAuction):
        whole: Outcome = Series(format, outcomes[0].bids, outcomes)
        sold = [(sale.winner, sale.price or 0.0) for sale in record.sales if sale.winner is not None]
        awards, public = [Award(seat, price, 1, price) for seat, price in sold], auction.public()
    else:
        whole, sale = outcomes[0], auction.sale
        awards = (
            rules.awards(whole, treatment.profit_decimals) if treatment.rule or not format.one_lot else []
        )
        public = [
            bids[0] if bids and format.reveals(seat, bids[0], sale.winner, sale.price) else None
            for seat, bids in enumerate(sale.bids)
        ]
    draw = Draw(*(np.reshape(amounts, (-1, 1)) for amounts in (record.signals, record.values)))
    cells = {
        "revenue": treatment.round_profit(sum(paid for sale in shares for own in sale for _, paid in own)),
        "efficient": None
        if format.market._common
        else bool(results.Result(format, [(draw, whole)]).efficiency),
    }
    lines = list(_lines(auction, shares, public))
    return Result(public, awards, _tied(auction, shares[-1]), False, _terms(auction) | cells, lines)


def void(auction: "GroupAuction") -> Result:
    """Nothing is sold, and nothing would have been to the equilibrium. The bids are kept."""
    nothing = [[(0.0, 0.0)] * len(values) for values in auction.record.values]
    public = auction.public()
    lines = list(_lines(auction, [nothing], public, is_void=True))
    return Result(public, [], [], True, _terms(auction), lines)


def _settled(auction: "GroupAuction", sale: int, bids: list[list[float]]) -> Outcome:
    format = auction.format
    if isinstance(format, SequentialAuction):
        format = format.each(format.market, format.reserve, format.seller, None)
    column = np.reshape(bids, (-1, 1))
    ties = np.random.default_rng([auction.record.luck, sale])
    work = partial(rules.settle, format, np.where(column == 0, format.no_bid, column), ties)
    return in_time(work, "The rule", rules.RuleFailed) if auction.treatment.rule else work()


def _shares(auction: "GroupAuction", outcome: Outcome, seat: int) -> Shares:
    rows = auction.format.market._rows(seat)
    return [rules.share(outcome, row, auction.treatment.profit_decimals) for row in rows]


def _tied(auction: "GroupAuction", shares: list[Shares]) -> list[int]:
    """The seats whose equal bids have not won the same."""
    level: dict[float, set[tuple[int, float]]] = defaultdict(set)
    for seat, bids in enumerate(auction.sale.bids if auction.format.by_rank else ()):
        for bid, (prize, _) in zip(bids or (), shares[seat], strict=False):
            level[bid].add((seat, prize))
    split = (list(map(set, zip(*claims, strict=True))) for bid, claims in level.items() if bid)
    return sorted(seat for seats, prizes in split if len(seats) > 1 and len(prizes) > 1 for seat in seats)


def _terms(auction: "GroupAuction") -> Json:
    return auction.treatment.cells() | {"group": auction.record.number, "units": auction.format.units}


def _lines(
    auction: "GroupAuction", shares: list[list[Shares]], public: list[float | None], *, is_void: bool = False
) -> Iterator[Line]:
    record, format = auction.record, auction.format
    shown = sorted((-format.market._sign * bid, seat, bid) for seat, bid in enumerate(public) if bid)
    for number, sale in enumerate(record.sales):
        for seat, student in enumerate(record.students):
            if student is None or not auction.takes_part(seat, number):
                continue
            absent = sale.robots[seat]
            common = {
                "name": record.names[seat],
                "seat": seat,
                "absent": absent,
                "robot_rivals": sum(sale.robots) - absent,
                "price": sale.price,
                "standing": auction.context(seat).get("standing") if format.bids_in_turn else None,
                "best_rival": next((bid for _, other, bid in shown if other != seat), None),
            }
            for unit, cells in enumerate(_units(auction, number, seat, shares[number][seat], is_void)):
                yield Line(student, common | cells | {"unit": number + unit + 1})


def _units(auction: "GroupAuction", sale: int, seat: int, shares: Shares, is_void: bool) -> Iterator[Json]:
    record, no_bid = auction.record, auction.format.no_bid
    bidding, units = record.sales[sale], range(len(shares))
    absent = bidding.robots[seat]
    bids = [] if absent else bidding.bids[seat]
    shares = [(0.0, 0.0)] * len(units) if absent else shares
    profits = _profits(auction, seat, shares)
    ideal_bids, ideal_profits = ([], []) if absent else _equilibrium(auction, sale, seat, is_void)
    for unit in units:
        prize, payment = shares[unit]
        yield {
            "signal": record.signals[seat][unit],
            "value": record.values[seat][unit],
            "bid": (bids[unit] or no_bid) if bids else None,
            "won": prize > 0,
            "prize": prize,
            "payment": payment,
            "profit": profits[unit],
            "equilibrium_bid": (ideal_bids[unit] or no_bid) if ideal_bids else None,
            "equilibrium_profit": ideal_profits[unit] if ideal_profits else None,
        }


def _profits(auction: "GroupAuction", seat: int, shares: Shares) -> list[float]:
    sign, values = auction.format.market._sign, auction.record.values[seat]
    gains = (sign * (prize * value - paid) for (prize, paid), value in zip(shares, values, strict=True))
    return list(map(auction.treatment.round_profit, gains))


def _equilibrium(
    auction: "GroupAuction", sale: int, seat: int, is_void: bool
) -> tuple[list[float], list[float]]:
    """Its bids in this seat, and their profits unless the rivals would have seen them and bid otherwise."""
    format, theory = auction.format, auction.treatment.theory
    demand = format.market._demand
    is_quick = demand == 1 or format.buyers * demand * (format.units + demand) <= _MOST_STEPS
    bids: list[float] = []
    with suppress(StrategyError, rules.RuleFailed):  # a rule may fail on bids that nobody made
        bids = auction.bids_of(theory[seat], seat, sale) if theory else []
        if is_void:
            return bids, [0.0] * len(bids)
        if bids and is_quick and (format.sealed or format.posts_price):
            others = auction.final_bids(sale)
            outcome = _settled(auction, sale, [*others[:seat], bids, *others[seat + 1 :]])
            return bids, _profits(auction, seat, _shares(auction, outcome, seat))
    return bids, []
