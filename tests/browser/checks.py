"""What every phase of every widget is held to."""

import os
from pathlib import Path

AXE = Path(__file__).parents[2] / "js/node_modules/axe-core/axe.min.js"
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


def settle(page):
    """Wait until no finite animation is under way."""
    page.locator(".modernart").evaluate_all(
        """async hosts => {
            const short = a => a.playState === 'running' && a.effect.getComputedTiming().endTime <= 2000;
            const moving = () => hosts.flatMap(host => host.shadowRoot.getAnimations()).some(short);
            while (moving()) await new Promise(requestAnimationFrame);
        }"""
    )


def violations(page):
    """axe-core's findings in our widgets."""
    settle(page)
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text() + ";0")
    return page.evaluate(
        """async tags => {
            // JupyterLab's body has no height, so axe would take all text for clipped and skip its contrast.
            document.body.style.minHeight = '100vh';
            const {violations} = await axe.run('.modernart', {runOnly: tags, resultTypes: ['violations']});
            return violations.flatMap(v => v.nodes.map(n => `${v.id}: ${n.html} ${n.failureSummary}`));
        }""",
        WCAG_22_AA,
    )


def photograph(subject, name):
    """Save a picture of a page or a locator into the folder that SCREENSHOTS names, if it names one."""
    if folder := os.environ.get("SCREENSHOTS"):
        settle(getattr(subject, "page", subject))
        subject.screenshot(path=Path(folder, f"{name}.png"))


def layout_problems(host, smallest_target=24):
    """What is clipped, overlaps, or is too small to touch."""
    settle(host.page)
    return host.evaluate(
        Path(__file__).with_name("layout.js").read_text().strip().rstrip(";"), smallest_target
    )
