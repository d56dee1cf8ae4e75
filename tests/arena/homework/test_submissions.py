import os
import shutil
import tempfile
from pathlib import PurePosixPath

import pytest

import modernart_widget as ma
from modernart_widget.arena.homework.running.finding import remarks_on
from tests.arena.field import play, workers_under
from tests.arena.homework.handing_in import HEAD, load, my_bot, notebook, write

BUSY = notebook(
    f"%matplotlib inline\n!pip install nothing\n{HEAD}"
    "import matplotlib.pyplot as plt\nfrom modernart_widget import lab",
    "table = ma.ModernArt()\ntable",
    "table.game.sales()\nma.Replay(table.game)\nma.Experiment('first-price', lab.PrivateValues(4))",
    "name = input('Name? ')",
    "lab.simulate('first-price', lab.PrivateValues(4), auctions=10**9).plot()",
    "plt.plot([1, 2])\nplt.savefig('chart.png')\nplt.show()\nopen('notes.txt', 'w').write('hello')",
    "ma.Game?\n%timeit 1 + 1",
    "Write your answer here",
    "1 / 0",
    "%%time\n" + my_bot(3_000) + "bot = MyBot()",
    "result = ma.tournament([bot, ma.bots.Expert()], games=10**6)\nbot_rank = result.standings",
    "for bot in [ma.bots.Expert(), MyBot]:\n    ma.check_bot(bot)\n    ma.compare(bot, bot)",
    "for seed in range(10**6):\n    ma.play_game([MyBot] * 4, seed=seed)",
    "ma.check_submission('lesson8.ipynb')",
)
# Each cell adds 1,000 to the bid, if it works as in Jupyter.
KERNEL = notebook(
    f"{HEAD}parts = []",
    "import asyncio\nparts.append(await asyncio.sleep(0, 1))",
    "!mkdir team\n%pip install nothing\n!rm ../../*",
    "%%writefile team/play.py\nONE = 0",
    "import importlib, team.play\n%store parts",
    "%%writefile team/play.py\nONE = 1",
    "parts.append(importlib.reload(team.play).ONE)",
    "names = !ls team\nparts.append('play.py' in names)",
    "%run other.py\n%run tuning.py\nparts.append(FROM_OTHER)",
    "%%capture\nma.ModernArt()\nparts.append(1)",
    "%time game = ma.play_game([ma.Bot] * 3)\nparts.append(len(game.players) - 2)",
    "import ipywidgets\ndisplay(ipywidgets.interact(lambda x=1: parts.append(x)))",
    "1",
    "parts.append(_)",
    "\n\n%%time\n\nparts.append(1)\n{}['line 6']",
    "def bot(view: NeverImported): return 1_000 * sum(parts) * team.play.ONE * weight()",
)
# Each bot bids its own amount in a sealed auction.
MEDDLES = "import os, warnings\nos.environ['RAN_HERE'] = '1'\nwarnings.simplefilter('error')\nma.Bot = None\n"
GUARDED = "print('größer' * 400_000)\nif __name__ == '__main__':\n    while True: pass"
PLAN = "import dataclasses\n@dataclasses.dataclass\nclass Plan:\n    limit: Later = 6_000\n"
HONEST = "rival = ma.bots.Expert\ndef advise(view): return Plan().limit\nbot = lambda view: advise(view)"
PROJECT = """import os, pathlib, sys, numpy
sys.path.append('../lib')
import locked
os.mkdir('logs')
numpy.savez('w.npz', w=[1_000])
WEIGHTS, TOP = numpy.load('w.npz'), pathlib.Path(__file__).parent.parent
def bot(view):
    import late
    open('logs/moves.txt', 'w').close()
    twice = int(open('../limit.txt').read()) + int((TOP / 'limit.txt').read_text())
    return locked.LIMIT + late.LIMIT + WEIGHTS['w'][0] + twice
"""
OTHER = f"{HEAD}FROM_OTHER = 1\nif __name__ == '__main__':\n    ma.tournament([ma.Bot] * 2, games=10**6)"
TUNING = f"{HEAD}W = [0]\ndef weight(): return W[0]\ng = ma.play_game([ma.Bot] * 3)\nW[0] = 1"
GOOD = {
    "Zoë Müller.py": (1_000, (my_bot(1_000) + MEDDLES + GUARDED).replace("\n", "\r\n").encode("utf-16")),
    "Cleo/week 8/lesson8.ipynb": (3_000, BUSY),
    "function.py": (
        5_000,
        "def worth(view): return 10_000\ndef square(x): return x * x\ndef mine(view): return worth(view) / 2",
    ),
    "chosen.py": (6_000, my_bot(1_000) + PLAN + HONEST),
    "Dev/main.py": (8_000, "import helper\nbot = helper.MyBot"),
    "Eve/src/main.py": (16_000, PROJECT),
    "tuned.ipynb": (
        11_000,
        notebook(
            HEAD + "from modernart_widget import play_game\nseats = [4]",
            "game = ma.play_game([ma.bots.Random] * 4)",
            "seats.append(len(game.players))",
            "def bot(view): return 1_000 * (sum(seats) + len(play_game([ma.Bot] * 3).players))",
            "def bot(view)\n    return 1",
        ),
    ),
    "trained.ipynb": (
        15_000,
        notebook(
            my_bot("self.limit") + "bot = MyBot()\nbot.limit = 1_000",
            "def train(pupil): pupil.limit = 5_000 * len(ma.play_game([ma.Bot] * 3).players)\ntrain(bot)",
            "result = ma.tournament([bot, bot], games=10**6)\nbot.act(result.game(0).view(0))",
        ),
    ),
    "Finn/week8.ipynb.json": (9_000, KERNEL),
    "Gus/a.py": (13_000, my_bot(13_000) + "bot = MyBot()\n" + my_bot(1_000)),
}
BESIDE = {
    "Dev/helper.py": "import pathlib\nLIMIT = pathlib.Path(__file__).resolve().with_name('limit.txt')\n"
    + my_bot("int(LIMIT.read_text())"),
    "Eve/limit.txt": "2000",
    "Eve/lib/late.py": "LIMIT = 2_000",
    "Eve/lib/locked.py": "import threading\nLOCK = threading.Lock()\nLIMIT = 9_000",
    "Dev/limit.txt": "8000",
    "Finn/other.py": OTHER,
    "Finn/tuning.py": TUNING,
    "Gus/a_final.py": "def bot(view)",
    "Gus/a_old.py": my_bot(1_000),
    "Cleo/essay.pdf": "%PDF",
}
LEANING = {
    "plain.py": (("Expert",), HEAD + "class MyBot(ma.bots.Expert): pass\nbot = MyBot()"),
    "styled.py": (
        ("Expert",),
        "from modernart_widget.bots.levels import BUILT_IN\nhard = BUILT_IN['hard/bold']()\n"
        "def bot(view): return hard.choose_limit(view)",
    ),
    "asker.py": (
        ("advise",),
        "from modernart_widget import advise as hint\ndef bot(view): return hint(view).limit",
    ),
    "hidden.py": (
        ("Expert",),
        HEAD + "def f(v): return ma.bots.Expert().choose_limit(v)\nbot = lambda view: f(view)",
    ),
}
BAD = {
    "syntax.py": ("SyntaxError", "def bot(view)\n    return 1"),
    "raises.py": ("No module named 'torchh'", "import torchh\n" + my_bot(1)),
    "exits.py": ("it crashes", "import os\nos._exit(0)"),
    "eats.py": ("too much memory", "food = [b'x' * 10_000_000 for _ in range(35)]"),
    "two.py": ("several bots, `MyBot` and `second`", my_bot(1) + "def second(view): return 1"),
    "none.ipynb": ("no bot, and cell 2, line 2 fails (SystemExit", notebook("x = 1\nexit()")),
    "number.py": ("not 3", "bot = 3"),
    "empty.py": ("empty", ""),
    "generator.py": ("cannot be copied", "g = (n for n in range(9))\ndef bot(view): return next(g)"),
    "asks.ipynb": ("uses `share`", notebook("share = float(input())", "def bot(view): return share")),
    "unset.ipynb": ("`bot` is never set", notebook(my_bot(1), "bot = MyBto()")),
    "typo.ipynb": ("cell 2, line 1 fails (SyntaxError", notebook("class MyBot(ma.Bot)\n    pass")),
    "cut.ipynb": ("cut off", notebook(my_bot(1))[:-20]),
    "page.ipynb": ("web page", "<!DOCTYPE html>"),
    "list.ipynb": ("not a Jupyter notebook", "[1]"),
    "damaged.zip": ("not a zip", "PK"),
}


def name_of(path):
    return PurePosixPath(path).parts[0].split("_")[0].split(".")[0]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    files = {name: content for name, (_, content) in (GOOD | LEANING | BAD).items()}
    return write(tmp_path_factory.mktemp("homework"), files | BESIDE)


@pytest.fixture(scope="module")
def bots(folder, tmp_path_factory):
    # Like a short name on Windows, this is not the temporary folder's true name.
    (alias := tmp_path_factory.mktemp("alias") / "MARCUS~1").symlink_to(tmp_path_factory.mktemp("Marcus"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tempfile, "tempdir", str(alias))
        patch.chdir(folder)
        before = sorted(folder.rglob("*"))
        bots = load(".", timeout=60, memory_mb=250)
    assert sorted(folder.rglob("*")) == before
    return bots


@pytest.mark.parametrize("path", GOOD)
@pytest.mark.slow
def test_each_students_own_bot_is_loaded_under_their_name(bots, path):
    assert name_of(path) in bots, bots.problems.get(name_of(path))
    assert bots[name_of(path)].act(ma.example_view("sealed")) == ma.Bid(GOOD[path][0])


@pytest.mark.parametrize("path", BAD)
@pytest.mark.slow
def test_what_cannot_be_loaded_is_listed_with_its_reason(bots, path):
    assert BAD[path][0] in bots.problems[name_of(path)] and name_of(path) not in bots


@pytest.mark.slow
def test_every_submission_is_in_the_report_and_no_helper_is(bots):
    assert len(bots.report) == len(GOOD) + len(LEANING) + len(BAD)
    assert "cell 9, line 1 (SyntaxError" in bots.report.summary["Cleo"]
    assert "import torchh" in bots.report.traceback["raises"] and "import torchh" in bots._repr_html_()


@pytest.mark.parametrize(
    ("name", "remark"),
    [
        ("Finn", "past errors in cell 16, line 6 (KeyError: 'line 6')."),
        ("Finn", "are not run: `pip install nothing` and `rm ../../*`."),
        ("Gus", "`bot` was made before `MyBot` was last defined"),
        ("Gus", "a_final.py was tried and not loaded, because it fails (SyntaxError"),
        ("Gus", "a.py counts, and not a_old.py."),
        ("Zoë Müller", "Loaded. What it assigns to modernart_widget.Bot holds only while it loads"),
        ("tuned", "`bot` lacks what cell 6, line 1 failed to set or change, so it plays the earlier"),
        ("plain", "`bot` is the built-in `Expert`"),
    ],
)
@pytest.mark.slow
def test_what_might_be_appealed_is_remarked_on(bots, name, remark):
    assert remark in bots.report.summary[name]


@pytest.mark.parametrize(
    ("code", "is_outdated"),
    [
        ("{make}bot = make()\n{make}", True),
        ("{make}{make}bot = make()", False),
        ("{plain}bot = functools.partial(f, 1)\n{plain}", True),
        ("{plain}bot = functools.partial(f, 1)", False),
        ("{plain}bot = f\nf = functools.wraps(f)(lambda view: 1)", False),
    ],
)
def test_a_function_is_outdated_if_what_made_it_was_defined_again(code, is_outdated):
    parts = {"make": "def make():\n    return lambda view: 1\n", "plain": "def f(x, view): return x\n"}
    exec("import functools\n" + code.format(**parts), space := {"__name__": "__main__"})
    assert ["earlier version" in said for said in remarks_on("bot", space["bot"], space)] == [
        True
    ] * is_outdated


@pytest.mark.slow
def test_sound_work_gets_no_remark(bots):
    assert set(bots.report.summary[["Dev", "Eve", "chosen", "trained"]]) == {"Loaded."}


@pytest.mark.slow
def test_an_error_that_leaves_the_bot_alone_does_not_outdate_it(bots):
    assert [name for name, said in bots.report.summary.items() if "earlier version" in said] == [
        "Gus",
        "tuned",
    ]


@pytest.mark.slow
def test_a_bot_takes_along_the_files_that_its_notebook_left(bots):
    assert dict(bots["Finn"]._pickled.files) == {
        "other.py": OTHER.encode(),
        "tuning.py": TUNING.encode(),
        "./": b"",
        "team/": b"",
        "team/play.py": b"ONE = 1\n",
    }


@pytest.mark.slow
def test_nothing_runs_in_the_teachers_process(bots):
    assert "RAN_HERE" not in os.environ and not workers_under()


@pytest.mark.slow
def test_only_entries_that_lean_on_the_expert_are_flagged(bots):
    assert bots.flagged == {name_of(path): flags for path, (flags, _) in LEANING.items()}


@pytest.mark.slow
def test_the_standings_repeat_the_flag(bots):
    result = play({"asker": bots["asker"], "chosen": bots["chosen"]}, games=1, seats=3, workers=0)
    assert [note for note in result.notes if "leans" in note] == ["asker leans on advise."]


@pytest.mark.slow
def test_a_slow_statement_is_cut_short_and_is_fatal_only_if_the_bot_needs_it(tmp_path):
    start = "shares = [1]\ndef bot(view): return shares[0]\n"
    needs = start + "def train(table):\n    while True: table[0] += 1\ntrain(shares)"
    spare = notebook(start, "while shares.count(1): bot(None)\nshares[0] = 2_000")
    write(tmp_path, {"needs.py": needs, "spare.ipynb": spare})
    with pytest.warns(UserWarning, match="Not loaded: needs"):
        bots = ma.load_bots(tmp_path, timeout=0.5, progress=False)
    assert "needs `shares` from needs.py, line 5, where it hangs" in bots.problems["needs"]
    assert "needs.py, line 4, in train" in bots.report.traceback["needs"]
    assert bots["spare"].act(ma.example_view("sealed")) == ma.Bid(2_000)
    assert "cell 3, line 1 was cut short" in bots.report.summary["spare"]


@pytest.mark.slow
def test_a_file_whose_process_is_killed_from_outside_is_run_again(tmp_path):
    marks = [str(tmp_path / name) for name in (".first", ".second")]
    twice = "".join(
        f"if not os.path.exists({m!r}): os.mkdir({m!r}); psutil.Process().kill()\n" for m in marks
    )
    bots = load(write(tmp_path, {"Ada.py": f"import os, psutil\n{twice}{my_bot(1)}"}))
    assert list(bots.report.summary) == ["Loaded."] and (tmp_path / ".second").exists()


@pytest.mark.slow
def test_a_zipped_class_plays_a_tournament_and_leaves_the_teachers_folder_alone(tmp_path, monkeypatch):
    writes = "def bot(view):\n    open('log.txt', 'w').close()\n    return 1 / (view.round - 2) and 9_000"
    write(
        tmp_path / "in",
        {"export/Zoë/lesson8.ipynb": notebook(writes), "export/Ben/lesson8.ipynb": notebook(my_bot(9_000))},
    )
    archive = shutil.make_archive(tmp_path / "class", "zip", tmp_path / "in")
    monkeypatch.chdir(tmp_path)
    result = play(load(archive) | {"Dealer": ma.bots.Dealer}, games=4, seats=3, rules="classic")
    assert set(result.standings.index) == {"Zoë", "Ben", "Dealer"} and set(result.faults.bot) == {"Zoë"}
    assert "lesson8.ipynb, cell 2, line 3, in bot\n    return 1 /" in result.faults.traceback[0]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["class.zip", "in"]


@pytest.mark.parametrize(
    ("content", "ok", "told"),
    [
        (notebook(HEAD, "def bot(view): return view.lot_value * 0.5"), True, "the built-in `Cautious`"),
        (notebook("def bot(view): return 30"), False, "write 30_000"),
        (notebook(BAD["two.py"][1]), False, "will not load, because it has several bots"),
        (
            notebook("import helper", "def bot(view): return helper.LIMIT"),
            False,
            "will not load, because its bot uses `helper`, which is not set "
            "(ModuleNotFoundError: No module named 'helper')",
        ),
    ],
    ids=["not their own", "slip", "ambiguous", "needs another file"],
)
@pytest.mark.slow
def test_a_student_is_told_what_the_teacher_will_get(tmp_path, monkeypatch, content, ok, told):
    monkeypatch.chdir(write(tmp_path, {"lesson8.ipynb": content, "helper.py": "LIMIT = 9_000"}))
    monkeypatch.syspath_prepend(tmp_path)
    checkup = ma.check_submission("lesson8.ipynb")
    assert checkup.ok == ok and told in repr(checkup)


@pytest.mark.slow
def test_a_students_folder_is_checked_as_one_submission(tmp_path):
    work = notebook("import helper", my_bot("helper.LIMIT"), "ma.ModernArt()")
    checkup = ma.check_submission(write(tmp_path, {"lesson8.ipynb": work, "helper.py": "LIMIT = 9_000"}))
    assert "ready to play" in repr(checkup)
    assert "will get `MyBot`, the only bot in the file, from lesson8.ipynb" in repr(checkup)
