import json

import pytest

from modernart_widget.arena.checkup import Findings
from modernart_widget.arena.grading.copies import identical
from modernart_widget.arena.homework.checking import Review, prints_of
from modernart_widget.arena.homework.record import Submission
from modernart_widget.sandbox.pickling import PickledBot
from tests.arena.grading.handed_in import lesson

EXERCISE = ("games_needed = ...", "games_needed = 1801")
NUMBER = ("share = 0.7", "share = 0.8")
IDEA = ("share = 0.7", "share = 0.5 if view.is_auctioneer else 0.8")
RENAMED = [
    ("share = 0.7", "k = 0.5 if view.is_auctioneer else 0.8"),
    ("        return share", "        return k"),
    ("MyBot", "B"),
]
RETYPED = ("share = 0.7", '"""Mine."""\n        share = (.50 if view.is_auctioneer  # less\n else 0.8)')


def review(notebook, name="Ada", moves=(), files=(), file=""):
    cells = ["".join(cell["source"]) for cell in json.loads(notebook)["cells"] if cell["cell_type"] == "code"]
    got = Submission(name, file or name, pickled=PickledBot(b"", {}, files=files), cells=tuple(cells))
    return Review(got, Findings(checksums=moves), prints_of(got))


@pytest.mark.parametrize(
    ("notebook", "whose"),
    [
        (lesson(), "handout"),
        (
            lesson(EXERCISE, ("class MyBot", "%%time\n# To do\nclass MyBot"), more=["!ls", "what?!"]),
            "handout",
        ),
        (lesson(more=["class Better(ma.Bot):\n    share = 1"]), "handout"),
        (lesson(("MyBot", "AdasBot")), "handout"),
        (lesson(("def choose_price", "def choose_prize")), None),
        (lesson(more=["bot = starter"]), "handout"),
        (lesson(folder="solutions"), "solution"),
        (lesson(NUMBER), None),
        (lesson(more=["MyBot.choose_price = lambda self, view: 9_000"]), None),
        (lesson(more=["%time bot = paying(0.8)"]), None),
        (lesson(more=["%run mine.py"]), None),
        (lesson(more=["from mine import bot"]), None),
    ],
    ids=range(12),
)
def test_a_bot_that_came_with_the_course_is_known(notebook, whose):
    assert [whose in remark for remark in review(notebook).remarks] == [True] * bool(whose)


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        (lesson(IDEA), lesson(RETYPED, EXERCISE, more=["print(bot)"]), True),
        (lesson(IDEA), lesson(*RENAMED), True),
        (lesson(NUMBER, EXERCISE), lesson(NUMBER, EXERCISE, more=["# Done"]), True),
        (lesson(), lesson(), False),
        (lesson(NUMBER), lesson(NUMBER, EXERCISE), False),
        (lesson(IDEA), lesson(IDEA, ("shading = 0", "shading = 0.1")), False),
    ],
    ids=["the bot retyped", "renamed", "all of it", "the handout", "one number by chance", "another bot"],
)
def test_only_the_same_own_work_is_identical(one, other, same):
    assert identical([review(one), review(other, "Ben")]).get("Ada", []) == ["Ben"] * same


def test_the_members_of_a_group_are_no_copies_of_each_other():
    reviews = [
        review(lesson(IDEA), name, file=file) for name, file in [("Ada", "1"), ("Ben", "1"), ("Cy", "2")]
    ]
    assert identical(reviews) == {"Ada": ["Cy"], "Ben": ["Cy"], "Cy": ["Ada", "Ben"]}


def test_the_same_cells_with_other_data_or_modules_are_not_identical():
    notebook = lesson(more=["from team.play import bot"])
    a, b = ((("team/play.py", f"bot = {code}".encode()),) for code in "ab")
    reviews = [
        review(notebook, "Ada", files=a),
        review(notebook, "Ben", files=b),
        review(notebook, "Cleo", files=a, moves=(1,)),
        review(notebook, "Dan", files=(*a, ("notes.py", b"x = 1"))),
    ]
    assert identical(reviews) == {"Ada": ["Dan"], "Ben": [], "Cleo": [], "Dan": ["Ada"]}
