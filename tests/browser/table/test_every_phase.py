"""Every phase of the table: no WCAG violation, and nothing clipped from a phone to a projector.

Run with SCREENSHOTS=folder to keep a picture of each.
"""

import pytest

from tests.browser.checks import layout_problems, misfits_in, photograph, size_kept, violations
from tests.browser.player import open_table, replace_table


def tour(notebook, names):
    """Yields the name of each phase while it is on screen."""

    def at(code):
        return replace_table(notebook, code, before=f"names = {names}")

    def opened(player, button, dialog=None):
        player.click(button)
        player(f"[data-dialog={dialog or button}]").wait_for()

    player = at("table(asked('open'), names)")
    player.type_amount("12.5")
    yield "open"
    player.click("hint")
    player(".hint").wait_for()
    yield "hint"
    player(".easel button").first.click()
    yield "enlarged"
    for button in ("rules", "menu"):
        player.click("close")
        opened(player, button)
        yield button
    opened(player, "setup")
    yield "set-up"
    for button in ("save", "open"):
        player.click("close")
        opened(player, "menu")
        opened(player, button)
        yield f"file-{button}"

    at("table(asked('once-around'), names)")
    yield "once-around"
    at("table(asked('fixed-price', 'buy'), names)")
    yield "fixed-price"
    at("table(lambda v: asked('double', 'add')(v) and len(v.legal_moves) > 1, names)")
    yield "double"
    player = at("table(asked('sealed'), names, pace=0)")
    yield "sealed"
    at("table(asked('fixed-price', 'price'), names, open_hands=True)")
    yield "price-open-hands"
    at("table(lambda v: v.round > 1 and v.decision and 'FistsOpened' in repr(v.events[-3]), names)")
    notebook.py("table._counting = True")
    player(".counting").wait_for()
    yield "fists-opened"
    at("table(lambda v: len(v.hand) == 16 and v.decision == 'offer', names[:3], rules='classic')")
    yield "sixteen-cards"
    player.click("hint")
    player(".hand [data-advised=true]").first.wait_for()
    yield "card-hint"
    mystery = "rules=ma.Rules(mystery_hand=True), open_hands=True"
    at(f"table(lambda v: v.decision == 'reveal', names[:3], {mystery})")
    yield "mystery-open-hands"

    player = at("table(lambda v: v.round > 1 and can_end_round(v), names)")
    player(".hand button:has(.ends)").first.click()
    yield "ends-round"
    player.answer("play-card")
    yield "settlement"
    notebook.py("table.guide = True")
    player("[data-dialog=guide-column]").wait_for()
    yield "guide-settlement"
    at("ma.ModernArt([names[0], Dealer, Dealer], seed=1)")
    yield "start"
    at("ma.ModernArt(game=holding('yoko-open-1', seats=5), pace=3600); table.play(ma.Offer('yoko-open-1'))")
    player.button("guide").wait_for()
    yield "first-lot"
    player = at("ma.ModernArt(guide=True, seed=1)")
    player.click("read")
    yield "guide"

    player = at("table(asked('open'), names, people=5)")
    yield "paddles"
    player.click("shouting")
    player.button("hammer").wait_for()
    yield "shouting"
    at("table(asked('double', 'add'), names, people=5)")
    yield "curtain"
    at("table(lambda v: asked('sealed')(v), names); table.pace = 0; table.seat_bot(0, broken)")
    yield "fault"

    player = at("table(lambda v: v.round == 4 and len(v.tableau) == 4, names, bot='normal/thrifty')")
    player.button("rung").wait_for()
    yield "result"
    opened(player, "review")
    player(".missteps li").first.wait_for()
    yield "review"
    advice = player(".missteps .why").first.inner_text()
    player.press(player(".missteps [data-name=look-back]").first)
    player.wait_for_phase("replay")
    player.click("step")
    player.button("to-misstep").wait_for()
    assert player(".hint .why").inner_text() == advice
    yield "replay"
    player.click("to-table")
    player(".missteps li").first.wait_for()


@pytest.mark.parametrize(
    ("theme", "locale", "names", "sizes", "with_notice"),
    [
        ("light", "en", "NAMES", ["phone"], "laptop"),
        ("dark", "de", "LONG_NAMES", ["laptop", "panel", "slim", "sideways"], "window"),
    ],
)
def test_every_phase_is_accessible_and_fits(plain, theme, locale, names, sizes, with_notice):
    notebook, player = open_table(plain, "ma.ModernArt(seed=1)", locale=locale)
    problems = {}
    notebook.set_theme(theme)
    for phase in tour(notebook, names):
        assert player.frame.get_attribute("lang") == locale
        found = violations(notebook.page)
        with size_kept(notebook.page):
            found += [it for size in sizes for it in misfits_in(player.host, size, f"{theme}-{phase}")]
            if phase != "replay" and not player(".dialog").count():
                notebook.py("set_notice(table, True)")
                player("[data-banner=notice]").wait_for()
                crowded = misfits_in(player.host, with_notice, f"{theme}-{phase}-notice")
                found += [f"with a notice, {it}" for it in crowded]
                notebook.py("set_notice(table, False)")
        problems |= {phase: found} if found else {}
    assert not problems, "\n".join(f"{phase}: {it}" for phase, found in problems.items() for it in found)
    assert (notebook.page.errors, notebook.page.outside) == ([], [])


def test_full_screen_fills_a_projector_without_scrolling(plain):
    notebook, player = open_table(
        plain, "table(asked('open'), NAMES, open_hands=True)", viewport={"width": 1920, "height": 1080}
    )
    player.click("full-screen")
    notebook.page.wait_for_selector(".modernart:fullscreen")
    photograph(player.frame, "projector")
    assert layout_problems(player.host) == []
    assert player.host.evaluate("host => host.scrollHeight <= host.clientHeight")
    assert player.frame.evaluate("frame => parseFloat(getComputedStyle(frame).fontSize)") > 20


def test_the_checks_notice_what_is_wrong(plain):
    notebook, player = open_table(plain, "ma.ModernArt(seed=1)")
    player(".brand").evaluate("brand => brand.style.cssText = 'width: 1em'")
    player(".prompt").evaluate("prompt => prompt.style.color = '#bbb'")
    player(".seat .name").first.evaluate("name => name.style.translate = '-3em 0'")
    assert any("color-contrast" in found for found in violations(notebook.page))
    assert {'"Modern Art" overlaps "Round 1 of 4"', '"You" leaves its seat panel'} <= set(
        layout_problems(player.host)
    )
