"""Click to paint at the table, against a bare anywidget button in the same JupyterLab.

Also how long a game at the default pace keeps a person waiting.

python -m tests.benchmarks.table
"""

import contextlib
import random
import statistics
import sys

from modernart_widget import Game
from modernart_widget.bots import Dealer
from modernart_widget.widget.session.live import Session
from modernart_widget.widget.session.options import Options
from modernart_widget.widget.session.seats import usual_company
from tests.browser.checks import settle
from tests.browser.harness import Notebook, Server, chromium
from tests.browser.player import IMPORT
from tests.widget.stagehand import HandClock

CLICKS = 100
MOST_OVER_BARE = 1.3
NOISE = 1.05  # allowed for chance between two medians

BARE = '''
import anywidget, traitlets
class Bare(anywidget.AnyWidget):
    count = traitlets.Int().tag(sync=True)
    _esm = """export default { render({model, el}) {
        const button = el.appendChild(document.createElement("button"));
        button.className = "bare";
        button.textContent = 0;
        button.onclick = () => model.send({});
        model.on("change:count", () => button.textContent = model.get("count"));
    } }"""
bare = Bare()
bare.on_msg(lambda *message: setattr(bare, "count", bare.count + 1))
bare
'''
TABLE = """
def wanted(view):
    return (view.round, view.auction, view.decision) == ({0}, "open", "bid") and sum(view.played.values()) > 5
round_{0} = table(wanted, NAMES)
round_{0}
"""
# From the click to the end of the frame that shows its result. The wait keeps clicks out of step with frames.
TIME_A_CLICK = """async ([button, wait]) => {
    await new Promise(go => setTimeout(go, wait));
    const shown = button.closest(".frame") ?? button;
    const changes = {subtree: true, childList: true};
    const changed = new Promise(go => new MutationObserver(go).observe(shown, changes));
    const start = performance.now();
    button.click();
    await changed;
    await new Promise(go => requestAnimationFrame(() => setTimeout(go)));
    return performance.now() - start;
}"""


def measure():
    cells = [IMPORT + BARE, TABLE.format(1), TABLE.format(4)]
    times = {"bare": [], "round_1": [], "round_4": []}
    with (
        contextlib.closing(Server()) as server,
        chromium() as browser,
        contextlib.closing(
            Notebook(server, browser, cells, viewport={"width": 1366, "height": 2000})
        ) as notebook,
    ):
        notebook.run_all()
        page, rng = notebook.page, random.Random(1)
        bids = page.locator("[data-name=bid]:not([aria-disabled])")
        buttons = {"bare": page.locator(".bare"), "round_1": bids.nth(0), "round_4": bids.nth(1)}
        for _ in range(CLICKS):
            for name, button in buttons.items():
                bids.nth(1).wait_for()
                settle(page)
                times[name].append(
                    page.evaluate(TIME_A_CLICK, [button.element_handle(), rng.uniform(50, 100)])
                )
                notebook.py("pass" if name == "bare" else f"{name}.undo()")
    return {name: statistics.median(values) for name, values in times.items()}


def minutes_waiting(seed):
    """On a simulated clock, for a person who answers at once, and as Dealer would."""
    game, clock, person = Game(5, seed=seed), HandClock(), Dealer()
    session = Session(game, usual_company(5), Options(), clock)
    session.watch(True)
    while not game.over:
        if session.settlement:
            session.dismiss_settlement()
        elif game.to_act == (0,):
            session.decide(0, person.act(game.view(0)))
        else:
            clock.step()
    return clock.time / 60


if __name__ == "__main__":
    waits = [minutes_waiting(seed) for seed in range(100)]
    print(
        f"waiting for four bots: mean {statistics.mean(waits):.1f} min, longest {max(waits):.1f} (target 10)"
    )
    bare, first, last = measure().values()
    print(f"median of {CLICKS} clicks: bare {bare:.1f} ms, round 1 {first:.1f} ms, round 4 {last:.1f} ms")
    print(f"table / bare: {max(first, last) / bare:.2f} (target {MOST_OVER_BARE})")
    print(f"round 4 / round 1: {last / first:.2f} (target 1)")
    sys.exit(max(waits) > 10 or max(first, last) > MOST_OVER_BARE * bare or last > NOISE * first)
