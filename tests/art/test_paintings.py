import re
import xml.etree.ElementTree as ET
import zlib

import pytest

import modernart_widget as ma
from modernart_widget.art.paintings import painting_svg
from modernart_widget.art.symbols import COLOURS, EMBLEMS, ICONS, INKS
from modernart_widget.engine.cards import CARDS

SVG = "{http://www.w3.org/2000/svg}"
HARMLESS = {"svg", "defs", "g", "path", "circle", "ellipse", "linearGradient", "radialGradient", "stop"}
HARMLESS |= {"pattern", "clipPath"}


@pytest.mark.parametrize("card", CARDS, ids=str)
def test_a_painting_is_a_small_standalone_svg_that_does_not_name_its_card(card):
    svg = painting_svg(card)
    root = ET.fromstring(svg)
    assert (root.tag, root.get("viewBox")) == (f"{SVG}svg", "0 0 80 100")
    assert {element.tag.removeprefix(SVG) for element in root.iter()} <= HARMLESS
    assert not any(word in svg for word in ("href", "style", "filter", "nan", card.artist, card.auction))
    assert set(re.findall(r"url\((.*?)\)", svg)) == {f"#{key}" for key in re.findall(r' id="(.*?)"', svg)}
    assert len(svg) < 3500


def test_all_70_differ_and_stay_under_170_kb():
    paintings = set(map(painting_svg, CARDS))
    assert len(paintings) == 70
    assert sum(map(len, paintings)) < 170_000


def test_paintings_on_one_page_share_no_id():
    ids = [key for card in CARDS for key in re.findall(r' id="(.*?)"', painting_svg(card))]
    assert len(ids) == len(set(ids)) > 0


def test_a_painting_is_the_same_for_good():
    everything = "".join(map(painting_svg, CARDS))
    assert zlib.crc32(everything.encode()) == 995970000


def luminance(colour):
    channels = [int(colour[start : start + 2], 16) / 255 for start in (1, 3, 5)]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("artist", ma.Artist)
def test_ink_is_readable_on_the_artists_colour(artist):
    dark, light = sorted(map(luminance, (COLOURS[artist], INKS[artist])))
    assert (light + 0.05) / (dark + 0.05) >= 4.5


def test_each_artist_and_auction_has_a_shape_of_its_own():
    assert (list(EMBLEMS), list(ICONS)) == (list(ma.Artist), list(ma.Auction))
    assert len({*EMBLEMS.values(), *ICONS.values()}) == 10
