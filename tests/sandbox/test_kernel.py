"""Bots defined in the cells of a real kernel."""

import pytest
from jupyter_client.manager import start_new_kernel

from tests.arena.field import wait_until, workers_under

pytestmark = pytest.mark.slow

BOTS = """\
import os, pathlib, modernart_widget as ma

def shading(share):
    return lambda view: share * view.lot_value

class Mine(ma.Bot):
    def choose_limit(self, view):
        return super().choose_limit(view) + 1_000

def broken(view):
    return helper(view)

def helper(view):
    return view.lot_valeu
"""


class Kernel:
    def __init__(self, folder):
        self.folder = folder
        self.manager, self.client = start_new_kernel(startup_timeout=200, cwd=str(folder))

    def run(self, code, on_message=lambda message: None):
        """What the cell printed and showed."""
        shown = []

        def note(message):
            content = message["content"]
            shown.append(content.get("text", "") + "".join(map(str, content.get("data", {}).values())))
            on_message(message)

        reply = self.client.execute_interactive(code, output_hook=note, timeout=250)["content"]
        assert reply["status"] == "ok", "\n".join(reply["traceback"])
        return "".join(shown)


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    kernel = Kernel(tmp_path_factory.mktemp("kernel"))
    try:
        kernel.run(BOTS)
        yield kernel
    finally:
        kernel.client.stop_channels()
        kernel.manager.shutdown_kernel(now=True)


def test_lambdas_closures_and_classes_play_and_the_result_draws_itself(kernel):
    shown = kernel.run(
        "bots = [shading(0.5), lambda view: 9_000, Mine, Mine(name='Twin'), broken]\n"
        "bots.append(lambda view: os._exit(1))\n"
        "result = ma.tournament(bots, games=12, workers=2)\n"
        "assert list(result.standings.games) == [16, 16, 16, 16, 0, 0]\n"
        "result"
    )
    assert "<table" in shown and "Twin" in shown
    assert "Cell In[1], line 14, in helper\n    return view.lot_valeu\nAttributeError" in shown


def test_a_bot_may_use_caches_enums_dataclasses_and_display(kernel):
    kernel.run(
        "import dataclasses, enum, functools\n"
        "Mood = enum.Enum('Mood', 'CALM BOLD')\n"
        "@functools.cache\n"
        "def steps(n): return 1_000 + steps(n - 1) if n else 0\n"
        "@dataclasses.dataclass\n"
        "class Fancy(ma.Bot):\n"
        "    mood: Mood = Mood.BOLD\n"
        "    @functools.cached_property\n"
        "    def limit(self): return steps(9)\n"
        "    def choose_limit(self, view):\n"
        "        display(view)\n"
        "        assert self.mood is Mood.BOLD\n"
        "        return self.limit\n"
        "checkup = ma.check_bot(Fancy())\n"
        "assert checkup, checkup"
    )


def test_user_traceback_shows_a_cells_own_lines_and_none_of_ours(kernel):
    shown = kernel.run(
        "from modernart_widget.sandbox.tracebacks import user_traceback\n"
        "from modernart_widget.bots.seating import as_bot\n"
        "try: as_bot(broken).act(ma.example_view())\n"
        "except Exception as error: print(user_traceback(error))"
    )
    assert shown.splitlines()[2:6] == [
        "Cell In[1], line 11, in broken",
        "    return helper(view)",
        "Cell In[1], line 14, in helper",
        "    return view.lot_valeu",
    ]
    assert shown.splitlines()[6].startswith("AttributeError: ")


@pytest.mark.parametrize("workers", [0, 2])
def test_an_interrupt_returns_the_finished_games_and_leaves_no_process(kernel, workers):
    # A worker hangs in the second rotation of a deal, so it has finished the first.
    hanging = kernel.folder / f"hanging-{workers}"
    code = (
        "def hangs(view):\n"
        "    while view.seat == 3:\n"
        f"        pathlib.Path({hanging.name!r}).write_text('')\n"
        "    return 9_000\n"
        "def calm(view): return 9_000\n"
        f"result = ma.tournament([hangs, *[calm] * 3], games=96, workers={workers}, move_timeout=None)\n"
        "assert not result.complete and result.game(result.games.game[0]).over and result.faults.empty\n"
        "result"
    )
    pid = kernel.manager.provisioner.pid

    def interrupt(message):
        if message["msg_type"] == "execute_input":
            wait_until(hanging.exists)
            kernel.manager.interrupt_kernel()

    assert "because it was interrupted" in kernel.run(code, interrupt)
    assert not workers_under(pid)


def test_a_chart_shows_once(kernel):
    kinds = []
    kernel.run(
        "ma.tournament([Mine, shading(0.5)], games=8, workers=0, progress=False).plot()",
        lambda message: kinds.extend(message["content"].get("data", ())),
    )
    assert kinds.count("image/png") == 1
