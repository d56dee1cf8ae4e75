import numpy as np
import pandas as pd
import pytest
from scipy import stats

from modernart_widget import lab

VALUES = np.random.default_rng(1).uniform(0, 100, 2000)
BIDS = 0.75 * VALUES


def miss(result, values):
    return np.sqrt(np.mean((result.values - values)[result.trusted] ** 2))


@pytest.mark.parametrize("bidders", [2, 6])
@pytest.mark.parametrize("values", [stats.uniform(0, 100), stats.norm(50, 10), stats.lognorm(1, 0, 20)])
def test_equilibrium_bids_give_back_their_values(values, bidders):
    true = values.rvs(4000, random_state=1)
    result = lab.estimate_values(
        lab.equilibrium("first-price", lab.PrivateValues(bidders, values))(true), bidders
    )
    assert miss(result, true) < 0.15 * values.std() / (bidders - 1)
    trusted = result.trusted[np.argsort(true)]
    assert trusted[200:-200].all() and not trusted[:150].any() and not trusted[-150:].any()


def test_the_standard_errors_cover_the_values():
    covered = []
    for values in np.random.default_rng(2).uniform(0, 100, (40, 400)):
        frame = lab.estimate_values(0.75 * values, bidders=4).frame
        covered += (abs(frame.value - values) < 2 * frame.se)[frame.trusted].tolist()
    assert 0.9 < np.mean(covered) < 0.99


def test_a_pass_is_a_beaten_rival_and_a_gap_is_nothing():
    bids = lab.equilibrium("first-price", lab.PrivateValues(4), reserve=40)(VALUES)
    result = lab.estimate_values([*bids, *[None, np.nan, pd.NA, ""] * 200], bidders=4)
    assert miss(result, np.append(VALUES, np.zeros(800))) < 1.5
    assert result.frame.doubt.value_counts()[["pass", "missing"]].tolist() == [(VALUES < 40).sum(), 800]
    assert np.isnan(result.values[:2000][bids == 0]).all()


@pytest.mark.parametrize(
    "bids", [BIDS.round(), (BIDS / 5).round() * 5, np.where(np.arange(2000) % 2, BIDS.round(-1), BIDS)]
)
def test_rounded_bids_cost_little_more_than_the_rounding(bids):
    result = lab.estimate_values(bids, bidders=4)
    assert result.trusted.mean() > 0.6
    assert miss(result, VALUES) < 1 + 4 / 3 * (bids - BIDS).std()


def test_one_absurd_bid_does_not_spoil_the_others():
    result = lab.estimate_values([*(BIDS / 5).round() * 5, 1e6], bidders=4)
    assert np.nanmax(result.values[:-1]) < 110 and not result.trusted[-1]
    assert result.plot().axes[0].get_xlim()[1] < 120


def test_the_shape_order_and_index_are_kept():
    flat = lab.estimate_values(BIDS.tolist(), bidders=4).values
    assert (lab.estimate_values(BIDS.reshape(4, 5, 100), bidders=4).values == flat.reshape(4, 5, 100)).all()
    series = pd.Series(BIDS, index=range(4000, 0, -2), dtype="Float64")
    assert lab.estimate_values(series, bidders=4).values.equals(pd.Series(flat, series.index))
    table = pd.DataFrame(BIDS.reshape(-1, 4), index=range(1, 501), columns=list("abcd"))
    result = lab.estimate_values(table, bidders=4)
    assert result.values.loc[2, "b"] == result.frame.value[2, "b"] == flat[5]
    assert result.trusted.columns.equals(table.columns)
    assert np.isnan(lab.estimate_values(np.ma.masked_greater(BIDS, 70), 4).values[BIDS > 70]).all()


def test_bids_that_no_equilibrium_gives_are_pointed_out():
    with pytest.warns(UserWarning, match="higher bids come out with lower values"):
        result = lab.estimate_values(np.where(BIDS > 30, BIDS + 40, BIDS), bidders=4)
    assert set(result.frame.doubt[abs(BIDS - 30) < 8]) == {"values fall"}
    assert "No equilibrium" in repr(result)
    assert "not trusted: values fall" in result.plot().axes[0].get_legend_handles_labels()[1]


@pytest.mark.parametrize(("bids", "cause"), [(BIDS[:20], "at least 30"), (BIDS.clip(0, 40), "same amount")])
def test_nothing_is_trusted_among_few_bids_or_beside_a_great_heap(bids, cause):
    with pytest.warns(UserWarning, match=cause):
        assert not lab.estimate_values(bids, bidders=4).trusted.any()


def test_the_repr_names_the_bids_that_are_not_trusted():
    assert "12 from 1 to 12, and 12 from 53 to 64: not trusted" in repr(lab.estimate_values(range(1, 65), 2))


@pytest.mark.parametrize(
    ("bids", "bidders", "message"),
    [
        ([], 4, "at least 10 bids"),
        ([5, 6] * 50, 4, "5 different amounts"),
        ([*BIDS, -1], 4, "holds -1"),
        ([*BIDS, np.inf], 4, "holds inf"),
        ([*BIDS, "forty"], 4, "'forty', which is not a number"),
        ([[1, 2], [3]], 2, "differ in length"),
        (pd.DataFrame(BIDS.reshape(-1, 5)), 4, "5 columns, but there are 4 bidders"),
        (pd.DataFrame({"value": VALUES, "bid": BIDS}), 4, "Give only that one"),
        (pd.DataFrame({"Auction": range(len(BIDS)), "Bid": BIDS}), 4, r"frame\['Bid'\]"),
        (pd.DataFrame({"value_0": VALUES, "bid_0": BIDS}), 4, "Only some of the columns"),
        (BIDS, 1, "bidders must be"),
        ("bids.csv", 4, "must be a list"),
    ],
    ids=map(str, range(12)),
)
def test_bad_input_is_named(bids, bidders, message):
    with pytest.raises((ValueError, TypeError), match=message):
        lab.estimate_values(bids, bidders)
