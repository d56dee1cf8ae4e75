"""What a round leaves behind: the bids that became public, and its row in the results."""

from modernart_widget.classroom.experiment import robots
from modernart_widget.classroom.experiment.plan import Plan
from modernart_widget.classroom.experiment.sale import Ending, Sale
from modernart_widget.classroom.results.record import Row


def public_bids(sale: Sale, ending: Ending) -> dict[int, float]:
    """By seat, the robots' bids that this format brings to light."""
    reveals = sale.treatment.auction.reveals
    rivals = ((seat, bid) for seat, bid in enumerate(ending.bids) if seat != sale.seat)
    return {seat: bid for seat, bid in rivals if reveals(seat, bid, ending.winner, ending.price)}


def row(plan: Plan, sale: Sale, bid: float | None, ending: Ending, name: str, run: str) -> Row:
    auction = sale.treatment.auction
    return Row(
        name=name,
        treatment=sale.part,
        round=sale.round,
        format=auction.name,
        signal=sale.signal,
        bid=bid,
        won=ending.winner == sale.seat,
        price=ending.price,
        value=sale.value,
        profit=ending.profit,
        best_rival=max(public_bids(sale, ending).values(), default=None),
        equilibrium_bid=None,
        equilibrium_profit=None,
        seat=sale.seat,
        standing=max(sale.high_bid, auction.reserve) if auction.bids_in_turn else None,
        bidders=auction.buyers,
        reserve=auction.reserve,
        posted_price=auction.price,
        market=repr(auction.market),
        robots=robots.title(sale.treatment.robots),
        experiment=plan.id,
        run=run,
    )


def with_equilibrium(plan: Plan, name: str, played: Row) -> Row:
    sale = Sale(plan, name, played.treatment, played.round)
    # NumPy does not promise the same draws from one release to the next.
    ending = sale.end_in_equilibrium() if sale.signal == played.signal else None
    if ending is None:
        return played
    return played._replace(equilibrium_bid=ending.bids[sale.seat], equilibrium_profit=ending.profit)
