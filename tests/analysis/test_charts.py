import io

import matplotlib.pyplot as plt
import nbformat
import pytest
from matplotlib.figure import Figure

import modernart_widget as ma
from tests import kernels
from tests.engine.playing import AWKWARD_NAMES, played

GAME = played(AWKWARD_NAMES)


@pytest.fixture
def ax():
    return Figure().add_subplot()


def test_money_runs_from_the_start_to_the_final_balances(ax):
    assert GAME.plot_money(ax) is ax
    assert [(line.get_ydata()[0], line.get_ydata()[-1]) for line in ax.lines] == [
        (100_000, money) for money in GAME.balances
    ]


def test_each_settled_lot_is_a_point(ax):
    game = played(until=lambda game: game.round == 3 and any(game.galleries))
    points = [tuple(point) for cloud in game.plot_prices(ax).collections for point in cloud.get_offsets()]
    settled = game.sales().dropna()
    assert len(settled) == len(game.sales()) - 1
    assert sorted(points) == sorted(zip(settled.price, settled.payout, strict=True))


def test_an_artists_bar_is_what_a_painting_paid(ax):
    bars = dict(zip(ma.Artist, GAME.plot_values(ax).containers, strict=True))
    for sale in GAME.sales().itertuples():
        assert bars[sale.artist][sale.round - 1].get_height() * sale.cards == sale.payout


def test_names_stay_text_in_a_legend(ax):
    names = ["$x$", r"$\nonsense{$", "_Dora", "<b>"]
    played(names).plot_money(ax)
    assert [text.get_text() for text in ax.get_legend().get_texts()] == names
    picture = io.StringIO()
    with plt.rc_context({"svg.fonttype": "none"}):
        ax.figure.savefig(picture, format="svg")
    assert ">$x$</text>" in picture.getvalue()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "game", [ma.Game(3), played(["x" * 100] * 5, ma.Rules(rounds=1))], ids=["new", "long names"]
)
def test_all_three_charts_draw_without_a_warning(game):
    plt.switch_backend("agg")
    figure = game.plot()
    figure.draw_without_rendering()
    plt.close(figure)
    assert len(figure.axes) == 3


def test_several_axes_in_place_of_one_are_refused():
    with pytest.raises(TypeError, match="one Matplotlib axes"):
        GAME.plot_money(Figure().subplots(2))


@pytest.mark.slow
def test_a_chart_shows_exactly_once_in_a_notebook(monkeypatch, tmp_path):
    monkeypatch.delenv("MPLBACKEND", raising=False)
    cells = [
        "import modernart_widget as ma\ngame = ma.Game(3)\ngame.plot()",
        "game.plot()\nprint('after')",
        "display(game.plot())",
        "game.plot_money()",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    kernels.execute(notebook, tmp_path)
    pictures = [sum("image/png" in out.get("data", {}) for out in cell.outputs) for cell in notebook.cells]
    assert pictures == [1] * len(cells)
