"""The plain page stands in for JupyterLab, so the two must draw alike."""

import io

import numpy as np
from matplotlib.image import imread

from tests.browser.checks import layout_problems, settle, violations
from tests.browser.player import open_table

TABLE = "table(asked('sealed'), NAMES)"


def picture(player):
    """Moved to the page's corner, where both start on a whole pixel and nothing lies over them."""
    player.host.evaluate(
        """host => { host.style.cssText = `position: fixed; top: 0; left: 0; width: ${host.offsetWidth}px`;
            document.body.append(host); host.style.zIndex = 9999 }"""
    )
    settle(player.page)
    return imread(io.BytesIO(player.frame.screenshot()))


def test_jupyterlab_and_the_plain_page_show_the_same_picture_in_both_themes(lab, plain):
    pages = [open_table(opener, TABLE) for opener in (lab, plain)]
    shown = {}
    try:
        for theme in ("light", "dark"):
            for notebook, _ in pages:
                notebook.set_theme(theme)
            assert violations(pages[0][0].page) + layout_problems(pages[0][1].host) == []
            shown[theme] = [picture(player) for _, player in pages]
    finally:
        pages[0][0].set_theme("light")

    def unlike(one, other):
        return np.mean(np.abs(one - other).max(axis=2) > 0.02)

    assert max(unlike(*shown["light"]), unlike(*shown["dark"])) < 0.001  # the round corners show the page
    assert unlike(shown["light"][1], shown["dark"][1]) > 0.5
