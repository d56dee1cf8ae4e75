"""A card and a board as still pictures, for reprs and saved notebooks."""

from collections.abc import Iterable
from functools import cache

from modernart_widget.art.markup import element, image, name_html
from modernart_widget.art.paintings import painting_svg
from modernart_widget.art.symbols import COLOURS, EMBLEMS, ICONS, INKS
from modernart_widget.engine.cards import Artist, Auction, Card
from modernart_widget.engine.rules import CARDS_TO_END_ROUND
from modernart_widget.engine.view import View

_CARD_WIDTH, _CARD_HEIGHT = 88, 126
_IN_GALLERY, _IN_HAND, _ON_EASEL, _ALONE = 34, 62, 92, 176  # a card's width in pixels

_TINT, _RULE, _ACCENT = "rgba(128,128,128,0.1)", "rgba(128,128,128,0.3)", "#c8922a"
_ROW = "display:flex;flex-wrap:wrap;"
_PANEL = f"box-sizing:border-box;padding:8px 10px;border-radius:8px;background-color:{_TINT};"
_QUIET = "opacity:0.75;font-size:12px;font-weight:normal;"
_CELL = "border:none;padding:2px;text-align:center;vertical-align:middle;white-space:nowrap;"
_TASKS = {
    "offer": "to offer a card",
    "add": "may add a second card",
    "bid": "may bid",
    "price": "to name a price",
    "buy": "may buy",
    "reveal": "may reveal a card",
}


def card_svg(card: Card) -> str:
    """A card as it is printed: the painting in its frame, the artist, and the auction's icon."""
    return _framed(card, _ALONE)


def _height(width: int) -> int:
    return round(width * _CARD_HEIGHT / _CARD_WIDTH)


def _auction_name(auction: Auction) -> str:
    return auction.replace("-", " ")


def _label(card: Card) -> str:
    return f"{card.artist.label}, {_auction_name(card.auction)}"


def _framed(card: Card, width: int) -> str:
    ink = INKS[card.artist]
    painting = painting_svg(card).replace(
        'xmlns="http://www.w3.org/2000/svg"', 'x="4" y="4" width="80" height="100"'
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_CARD_WIDTH} {_CARD_HEIGHT}" '
        f'width="{width}" height="{_height(width)}" role="img"><title>{_label(card)}</title>'
        f'<rect width="{_CARD_WIDTH}" height="{_CARD_HEIGHT}" rx="5" fill="{COLOURS[card.artist]}"/>'
        f'<path d="M3 3h82v102H3z" fill="#fffaf0"/>{painting}<g fill="{ink}" fill-rule="evenodd">'
        f'<path d="{EMBLEMS[card.artist]}" transform="translate(4 111)scale(.36)"/>'
        f'<path d="{ICONS[card.auction]}" transform="translate(70 108)scale(.62)"/>'
        '<text x="15" y="118.5" font-family="Helvetica,Arial,sans-serif" font-size="9" font-weight="bold">'
        f"{card.artist.label}</text></g></svg>"
    )


@cache
def _card(card: Card, width: int) -> str:
    if width == _IN_GALLERY:  # too small for a caption, and its auction is over
        return image(painting_svg(card), width, width * 5 // 4, card.artist.label)
    return image(_framed(card, width), width, _height(width), _label(card))


def _cards(cards: Iterable[Card], width: int) -> str:
    return element("div", _ROW + "gap:4px;margin-top:4px", *(_card(card, width) for card in cards))


def _count(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


def view_html(view: View) -> str:
    """The board as this seat sees it. Other seats' money shows only when the game is over."""
    seats = (_seat(view, seat) for seat in range(len(view.players)))
    return element(
        "div",
        f"box-sizing:border-box;width:780px;max-width:100%;padding:12px;border:1px solid {_RULE};"
        "border-radius:10px;font-size:13px;line-height:1.4;text-align:left;white-space:normal",
        _heading(view),
        element("div", _ROW + "gap:8px;margin:8px 0", _tableau(view), _easel(view)),
        element("div", _ROW + "gap:8px", *seats),
        _hand(view),
    )


def _is_over(view: View) -> bool:
    return not view._phase.to_act


def _heading(view: View) -> str:
    rules = view.rules
    facts = ["game over" if _is_over(view) else f"round {view.round} of {rules.rounds}", rules.edition]
    if rules.auction:
        facts.append(f"every lot {_auction_name(rules.auction)}")
    if rules.split_double:
        facts.append("split doubles")
    if rules.mystery_hand and not _is_over(view):
        facts.append(f"mystery hand: {_count(view._board.mystery_size, 'card')}")
    title = element("b", "font-size:16px;margin-right:6px", "Modern Art")
    return f"<div>{title} {element('span', _QUIET, ' · '.join(facts))}</div>"


def _chip(artist: Artist, text: str) -> str:
    colours = f"background-color:{COLOURS[artist]};color:{INKS[artist]}"
    return element("div", f"padding:3px 2px;border-radius:4px;font-weight:bold;{colours}", text)


def _tile(artist: Artist, amount: int) -> str:
    look = f"border:2px solid {COLOURS[artist]}" if amount else f"border:2px solid {_TINT}"
    return element("div", f"border-radius:11px;{look}", f"{amount:,}" if amount else "&nbsp;")


def _pips(artist: Artist, count: int) -> str:
    lit = element("span", f"color:{COLOURS[artist]}", "●" * count)
    unlit = element("span", "opacity:0.4", "○" * (CARDS_TO_END_ROUND - count))
    return f'<span title="{count} of {CARDS_TO_END_ROUND}">{lit}{unlit}</span>'


def _tableau(view: View) -> str:
    rows = [("", [_chip(artist, artist.label) for artist in Artist])]
    for number in range(view.rules.rounds):
        tiles = view.tableau[number] if number < len(view.tableau) else dict.fromkeys(Artist, 0)
        rows.append((f"Round {number + 1}", [_tile(*tile) for tile in tiles.items()]))
    if not _is_over(view):
        rows.append(("Played", [_pips(*count) for count in view.played.items()]))
        rows.append(("Pays now", [f"<b>{value:,}</b>" if value else "–" for value in view.values.values()]))
    lines = (
        element(
            "tr",
            "border:none;background:transparent",
            element("td", _CELL.replace("center", "left") + _QUIET, title),
            *(element("td", _CELL + "width:17%", cell) for cell in cells),
        )
        for title, cells in rows
    )
    style = "width:100%;margin:0;border:none;border-collapse:collapse;table-layout:auto;font-size:12px"
    return element("div", "flex:3 1 450px;overflow-x:auto", element("table", style, *lines))


def _easel(view: View) -> str:
    style = _PANEL + "flex:1 1 250px;display:flex;flex-direction:column;align-items:center;"
    style += "justify-content:center;gap:4px;text-align:center;overflow-wrap:break-word;overflow:hidden"
    return element("div", style, *(f"<div>{line}</div>" for line in _easel_lines(view)))


def _easel_lines(view: View) -> list[str]:
    names = [name_html(name) for name in view.players]
    if _is_over(view):
        most = max(view.balances)
        winners = [name for name, money in zip(names, view.balances, strict=True) if money == most]
        verdict = f"{' and '.join(winners)} {'wins' if len(winners) == 1 else 'share the win'}"
        return [element("b", "font-size:18px", verdict), f"with {most:,}"]
    if view.auction is None or view.auctioneer is None:
        task = _TASKS[view._phase.decision or ""]
        return [
            element("span", _QUIET, "The easel is empty"),
            f"<b>{names[view._phase.to_act[0]]}</b> {task}",
        ]
    lines = [
        _cards(view.lot, _ON_EASEL),
        f"<b>{_auction_name(view.auction).capitalize()}</b>, offered by {names[view.auctioneer]}",
    ]
    if view.high_bidder is not None:
        lines.append(f"{names[view.high_bidder]} bids <b>{view.high_bid:,}</b>")
    if view.price is not None:
        lines.append(f"The price is <b>{view.price:,}</b>")
    return lines


def _seat(view: View, seat: int) -> str:
    if _is_over(view):
        lit, facts = view.balances[seat] == max(view.balances), f"{view.balances[seat]:,}"
    else:
        lit, facts = seat in view._phase.to_act, _count(view.hand_sizes[seat], "card")
        facts += f" · {_TASKS[view._phase.decision or '']}" if lit else ""
    gallery = sorted(view.galleries[seat])
    return element(
        "div",
        _PANEL + "flex:1 1 130px;overflow:hidden;overflow-wrap:break-word;"
        f"border-top:3px solid {_ACCENT if lit else _TINT}",
        f"<b>{name_html(view.players[seat])}</b>",
        element("div", "font-size:15px" if _is_over(view) else _QUIET, facts),
        _cards(gallery, _IN_GALLERY) if gallery else "",
    )


def _hand(view: View) -> str:
    if view.seat is None or _is_over(view):
        return ""
    screen = f"Behind {name_html(view.players[view.seat])}’s screen: <b>{view.money:,}</b>"
    if view._fist:
        screen += f", with {view._fist:,} of it in the fist"
    return element("div", _PANEL + "margin-top:8px", screen, _cards(sorted(view.hand), _IN_HAND))
