"""The round in a solo experiment's snapshot. It holds only what the student may know by now."""

from modernart_widget.classroom.experiment.sale import Ending, Sale
from modernart_widget.classroom.experiment.ticker import Ticker
from modernart_widget.wire import classroom_snapshots as wire


def _tied(sale: Sale, ending: Ending) -> bool:
    if ending.awards:
        level = [award for award in ending.awards if award.bid == ending.bids[sale.seat]]
        return len({(award.prize, award.payment) for award in level}) > 1 and sale.treatment.auction.by_rank
    tied = ending.bids[sale.seat] == max(ending.bids) and ending.bids.count(max(ending.bids)) > 1
    return tied and ending.winner is not None and not sale.treatment.auction.posts_price


def sale(sale: Sale, ending: Ending | None, ticker: Ticker | None) -> wire.Sale:
    result = clock = None
    if ending:
        bids = sale.public_bids(ending)
        result = wire.Ending(ending.winner, _tied(sale, ending), ending.awards)
    elif ticker:
        bids = ticker.gone()
        prices = ticker.price, ticker.start, ticker.far_end, ticker.limit
        clock = wire.PriceClock(ticker.state, ticker.tick, *prices, ticker.wait)
    else:
        bids = dict(enumerate(sale.undisturbed[: sale.seat]))
    by_seat = [bids.get(seat) for seat in range(sale.treatment.bidders)]
    return wire.Sale(
        sale.seat, sale.signal, sale.least, by_seat, clock, result, sale.treatment.doubtful([sale.signal])
    )
