import xml.etree.ElementTree as ET
from html.parser import HTMLParser
from urllib.parse import unquote

import modernart_widget as ma
from modernart_widget.art.symbols import ICONS
from modernart_widget.engine.cards import CARDS
from tests.engine.playing import AWKWARD_NAMES, on_sale, played, positions


class Page(HTMLParser):
    def __init__(self, shown):
        super().__init__()
        self.tags, self.pieces, self.images = set(), [], []
        self.feed(shown._repr_html_())
        self.text = "".join(self.pieces)
        self.labels = [image["alt"] for image in self.images]

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        if tag == "img":
            self.images.append(dict(attributes))

    def handle_data(self, data):
        self.pieces.append(data)


def test_a_card_shows_its_artist_and_its_auction():
    for card in CARDS:
        root = ET.fromstring(card._repr_svg_())
        assert root.find(".//{*}text").text == card.artist.label
        assert ICONS[card.auction] in [path.get("d") for path in root.iterfind(".//{*}path")]


def test_a_board_shows_the_lot_the_bid_and_what_a_painting_would_pay():
    page = Page(on_sale("yoko-open-1", (1, ma.Bid(12_000))))
    assert page.labels == ["Yoko, open"]
    for words in (
        "round 1 of 4",
        "Open, offered by Ada",
        "Ben bids 12,000",
        "Pays now–30,000–",
        "Ada7 cards",
    ):
        assert words in page.text


def test_a_seat_sees_its_own_hand_and_money_and_nobody_elses():
    game = on_sale("yoko-open-1", (1, ma.Bid(13_000)), (2, ma.Pass()), (0, ma.Pass()))
    ben, spectator = Page(game.view(1)), Page(game)
    assert ("87,000" in ben.text, "113,000" in ben.text) == (True, False)
    assert len(ben.images) == 1 + 8
    assert spectator.labels == ["Yoko"]
    assert not any(money in spectator.text for money in ("87,000", "113,000", "100,000"))


def test_a_closed_fist_shows_only_to_its_owner():
    game = on_sale("yoko-sealed-1", (1, ma.Bid(77_000)))
    assert ["77,000" in Page(game.view(seat)).text for seat in (None, 0, 1, 2)] == [False, False, True, False]


def test_the_end_shows_everyones_money_and_the_winner():
    game = played(["Ada", "Ben", "Cleo"])
    text = Page(game).text
    assert f"{game.players[game.winners[0]]} wins" in text
    assert all(f"{name}{money:,}" in text for name, money in zip(game.players, game.balances, strict=True))


def test_names_stay_text():
    names = [*AWKWARD_NAMES[:3], r"\(y\)", '"><script>']
    for game in positions(names, "blitz", seed=1, every=25):
        page = Page(game.view(1))
        assert all(name in page.text for name in names)
        # MathJax needs both ends of a formula in one piece of text.
        assert {piece for piece in page.pieces if "$" in piece or "\\" in piece} == {"$", "\\"}


def test_every_phase_is_drawn_with_only_what_an_untrusted_notebook_keeps():
    decisions = set()
    for game in positions(3, ma.Rules(mystery_hand=True), seed=2, every=2):
        view = game.view(game.to_act[0] if game.to_act else None)
        decisions.add(view.decision)
        page = Page(view)
        assert page.tags <= {"div", "span", "b", "bdi", "table", "tr", "td", "img"}
        assert "var(" not in view._repr_html_()
        for image in page.images[:2]:
            assert ET.fromstring(unquote(image["src"].removeprefix("data:image/svg+xml,"))).get("viewBox")
    assert decisions == {"offer", "add", "bid", "price", "buy", "reveal", None}
