"""A market in a results file."""

import numpy as np
import pytest
from scipy import stats

from modernart_widget import lab
from modernart_widget.classroom.results.markets import identity, market_from, stored
from modernart_widget.classroom.results.reading import read
from tests.classroom.experiment.playing import Student
from tests.classroom.files import grid, hand_in, sealed, workbook

with_variables = pytest.mark.skipif(not hasattr(stats, "Mixture"), reason="SciPy has them from 1.15")


def histogram(*counts, top=100):
    return stats.rv_histogram((counts, np.linspace(0, top, len(counts) + 1)), density=False)


def mixture(weight):
    parts = [stats.Uniform(a=0, b=40), stats.Uniform(a=60, b=100)]
    return stats.Mixture(parts, weights=[weight, 1 - weight])


def truncated(top):
    return stats.truncate(stats.Normal(mu=50.123456789, sigma=20.123456789), 0, top)


def market(values):
    return lab.PrivateValues(4, values)


@with_variables
def test_every_spelling_of_a_market_is_one():
    uniforms = [None, stats.uniform(0.0, 100.0), stats.uniform(scale=100), stats.Uniform(a=0, b=100)]
    uniforms += [histogram(3, 3), stats.beta(1, 1, 0, 100), [stats.uniform(0, 100), histogram(1)] * 2]
    assert {stored(market(each)) for each in uniforms} == {
        ("PrivateValues(bidders=4, values=uniform(0, 100))", "")
    }
    normals = [stats.norm(50, scale=10), stats.Normal(mu=50, sigma=10), 10 * stats.Normal() + 50]
    assert {stored(market(each)).text for each in normals} == {
        "PrivateValues(bidders=4, values=norm(50, 10))"
    }
    cut = [stats.truncnorm(-2.5, 2.5, 50, 20), stats.truncate(stats.Normal(mu=50, sigma=20), 0, 100)]
    assert len({identity(market(each)) for each in cut}) == 1


@with_variables
def test_markets_that_differ_are_told_apart():
    values = [histogram(*[5] * 40, last) for last in (5, 6)]
    values += [mixture(0.5), mixture(0.51), truncated(100), truncated(101)]
    markets = [*map(market, values), lab.PrivateCosts(4), lab.Wallet(4), lab.PrivateValues(4, demand=2)]
    markets += [lab.PrivateValues(4, utility=lambda x, a=a: 1 - np.exp(-a * x)) for a in (0.05, 0.1)]
    assert len(set(map(identity, markets))) == len({stored(each).text for each in markets}) == len(markets)


def test_the_last_bits_of_a_number_do_not_count():
    for top in (1, 100, 200, 125):
        noisy = (histogram(1, 2, 0, 1, top=top * (1 + noise)) for noise in (0, 1e-13, -1e-13))
        assert len({stored(market(each)) for each in noisy}) == 1


def test_the_digest_of_a_table_never_changes():
    assert stored(market(histogram(1, 3))).text == "PrivateValues(bidders=4, values=table('dmalvrouif'))"


@with_variables
@pytest.mark.parametrize(
    "values",
    [lambda: histogram(1, 4, 2), lambda: mixture(0.5), lambda: truncated(100), lambda: truncated(np.inf)],
    ids=["histogram", "mixture", "truncated", "endless"],
)
def test_a_market_with_no_name_is_rebuilt_with_its_theory(values):
    given = market(values())
    rebuilt = market_from(*(part.upper() for part in stored(given)))
    assert stored(rebuilt) == stored(given)
    assert rebuilt._value_range() == pytest.approx(given._value_range(), abs=0.1)
    points = given._quantiles(0, np.linspace(0.01, 0.99, 24))
    ours, theirs = (lab.equilibrium("first-price", each)(points) for each in (rebuilt, given))
    assert ours == pytest.approx(theirs, abs=0.1)


@pytest.mark.parametrize(
    "given",
    [
        lab.PrivateCosts(3, stats.truncnorm(0, np.inf, scale=20)),
        lab.PrivateValues(2, demand=2, flat=True),
        lab.PrivateValues(500, [stats.uniform(0, 50), stats.expon(scale=1e6)] * 250, risk_aversion=1 / 3),
        lab.Wallet(3, histogram(1, 2)),
    ],
    ids=["costs", "demand", "many", "wallet"],
)
def test_every_kind_of_market_comes_back(given):
    assert identity(market_from(*stored(given))) == identity(given)


def test_a_changed_table_is_no_market():
    text, data = stored(market(histogram(1, 3)))
    assert [market_from(text, each) for each in ("", data[:-20], data.replace(" 100", " 101"))] == [None] * 3


def test_two_histograms_are_two_experiments_with_a_theory_each_even_after_excel(tmp_path):
    (tmp_path / "excel").mkdir()
    markets = [market(histogram(9, 1)), market(histogram(1, 9))]
    for number, each in enumerate(markets):
        student = Student("first-price", each, rounds=6, save_to=tmp_path / "class")
        assert student.phase == "rules"
        student.play(lab.equilibrium("first-price", each), rounds=5)
        assert student.csv.count(stored(each).data) == 1
        assert read(student.csv.encode()) == student.widget._host.rows
        header, *rows = grid(student.csv)
        (tmp_path / "excel" / f"{number}.xlsx").write_bytes(workbook([header, *rows[::-1]]))
    pool = lab.pool(tmp_path / "excel")
    tops = sorted(axes.lines[1].get_ydata()[-1] for axes in pool.plot().axes)
    assert tops == pytest.approx([lab.equilibrium("first-price", each)(100) for each in markets], abs=0.05)
    assert pool.risk_aversion().rho == pytest.approx(0, abs=0.03)


def test_the_spellings_in_version_1_files_are_one_setting_and_its_histograms_are_not(tmp_path):
    spellings = [
        "uniform(0, 100)",
        "uniform(loc=0, scale=100.0)",
        "Uniform(a=0.0, b=100.0)",
        *["rv_histogram()"] * 2,
    ]
    students = [
        sealed(name, (80, 30), market=f"PrivateValues(bidders=2, values={values})", experiment=name)
        for name, values in zip("abcde", spellings, strict=True)
    ]
    figure = lab.pool(hand_in(tmp_path, *students)).plot()
    assert [len(axes.collections[0].get_offsets()) for axes in figure.axes] == [3, 1, 1]
