"""Runs every lesson in a kernel of its own, in an empty folder, and then its solution.

The two are the same up to the first exercise, so the solution carries on from there.
"""

import shutil

import nbformat
import pytest

import modernart_widget as ma
from tests import kernels
from tests.course.claims import CLAIMS
from tests.course.handouts import LESSONS, path_of, read, tags

pytestmark = pytest.mark.slow

WIDGET_STATE = "application/vnd.jupyter.widget-state+json"

BEFORE = """
from matplotlib.backend_bases import FigureCanvasBase as _Canvas

_unlabelled, _print_figure = [], _Canvas.print_figure

def _watched(canvas, *args, **kwargs):
    _unlabelled.extend(axes for axes in canvas.figure.axes if not (axes.get_xlabel() and axes.get_ylabel()))
    return _print_figure(canvas, *args, **kwargs)

_Canvas.print_figure = _watched
"""

AFTER = """
import numpy as np
from scipy import stats
from modernart_widget import lab

assert not _unlabelled, _unlabelled

for _function in [each for each in list(globals().values()) if callable(each) and "widget" in dir(each)]:
    if hasattr(_function.widget, "kwargs_widgets"):
        for _end in ("min", "max"):
            _function(*(getattr(slider, _end) for slider in _function.widget.kwargs_widgets))
        _slid = True
assert _slid

def near(found, expected, margin=0.01):
    return abs(found - expected) <= margin

def unit(n):
    return lab.PrivateValues(n, stats.uniform(0, 100))

_false = [phrase for phrase, condition in {claims!r}.items() if not eval(condition)]
assert not _false, _false
"""


def code(source):
    return nbformat.v4.new_code_cell(source)


def execute(cells, where):
    """Fails on any error or warning, in a slider's output too."""
    notebook = nbformat.v4.new_notebook(cells=cells)
    kernels.execute(notebook, where)
    widgets = notebook.metadata.widgets[WIDGET_STATE]["state"].values()
    for holder in [*notebook.cells, *(widget["state"] for widget in widgets)]:
        for output in holder.get("outputs", []):
            assert output["output_type"] != "error", output
            assert "Warning" not in output.get("text", ""), output
    return notebook.cells


def verdicts(cells):
    return [
        cell.outputs[-1].data["text/plain"] for cell in cells if {"exercise", "project"} & set(tags(cell))
    ]


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_runs_unanswered_and_its_solution_bears_out_the_checks_and_the_prose(lesson, tmp_path):
    handout, solution = (
        [cell for cell in read(folder, lesson).cells if cell.cell_type == "code"]
        for folder in ("course", "solutions")
    )
    shared = next(at for at, cell in enumerate(handout) if cell.source != solution[at].source)
    shutil.copy(path_of("course", lesson), tmp_path)
    save = code(f"__import__('shutil').copy({str(path_of('solutions', lesson))!r}, '.')")
    after = code(AFTER.format(claims=CLAIMS[lesson]))
    for cell in solution:
        cell.id = f"solved-{cell.id}"
    cells = execute([code(BEFORE), *handout, save, *solution[shared:], after], tmp_path)

    unanswered, solved = verdicts(cells[: len(handout) + 1]), verdicts(cells[len(handout) + 1 :])
    assert len(unanswered) == len(solved) >= 3
    if lesson == 8:
        assert "Not yet. Your bot wins 25%" in unanswered.pop()
    assert all("Not answered yet" in verdict for verdict in unanswered), unanswered
    assert all(verdict.startswith("✓") for verdict in solved), solved


def test_an_error_in_a_sliders_output_is_noticed(tmp_path):
    with pytest.raises(AssertionError, match="ZeroDivisionError"):
        execute([code("import ipywidgets; ipywidgets.interact(lambda x: 1 / x, x=0)")], tmp_path)


def test_the_client_sends_nothing_while_it_awaits_a_reply(tmp_path):
    shown = code("import ipywidgets\nout = ipywidgets.Output()\nwith out: display(1)")
    execute([shown, code("assert out.outputs == ()")], tmp_path)  # see RecordedOutput for why


def test_the_project_loads_as_it_is_handed_in(tmp_path):
    for name, folder in {"Ada": "solutions", "Ben": "course"}.items():
        (tmp_path / name).mkdir()
        shutil.copy(path_of(folder, 8), tmp_path / name)
    bots = ma.load_bots(tmp_path, timeout=120)
    assert (sorted(bots), bots.problems, bots.flagged) == (["Ada", "Ben"], {}, {})
    assert set(bots.report.summary) == {"Loaded."}
    assert ma.tournament(bots, games=4, rules="classic", workers=1, move_timeout=None).faults.empty
