"""`lab.pool` on tables from elsewhere: a DataFrame, a form's responses, an oTree export."""

import io
import zipfile

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from modernart_widget import lab
from tests.classroom.experiment.playing import View
from tests.classroom.files import grid, joined, workbook

MARKET = lab.PrivateValues(2)
TITLES = {"Your value": "value", "Your bid": "bid"}
FORM = """Timestamp,Email Address,"Your value (from the card, in $)",Your bid: what would you pay?
2026/03/02 9:01:10,ada@uni.edu,80,$45
2026/03/02 9:01:12,ben@uni.edu,$60.50,30.5 dollars
2026/03/02 9:01:15,cleo@uni.edu,40,
2026/03/02 9:01:19,dan@uni.edu,20,about half
2026/03/02 9:01:30,eve@uni.edu,10,Pass
2026/03/02 9:02:00,ADA@uni.edu,80,"50,-"
2026/03/02 9:02:04,fay@uni.edu,450,40
2026/03/02 9:02:09,gus@uni.edu,45,1000000
"""
LONG = """participant.code,participant.label,participant.visited,player.id_in_group,player.payoff,\
player.private_value,player.bid,player.is_winner,group.price,subsession.round_number
k1,,1,1,32.0,80.0,48.0,1,48.0,1
k2,,1,2,0.0,50.0,30.0,0,48.0,1
k3,,0,1,0.0,70.0,0,0,,1
k1,,1,1,0.0,10.0,6.0,0,12.0,2
k2,,1,2,8.0,20.0,12.0,1,12.0,2
k3,,0,1,0.0,30.0,0,0,,2
"""


def wide(*apps):
    long = pd.read_csv(io.StringIO(LONG)).set_index(["participant.code", "participant.visited"])
    rounds = long.drop(columns="participant.label").groupby("subsession.round_number")
    parts = [rows.add_prefix(f"{app}.{number}.") for app in apps for number, rows in rounds]
    return pd.concat(parts, axis=1).reset_index().assign(**{"survey.1.player.age": 20})


def pooled(table, format="first-price", market=MARKET, **options):
    if isinstance(table, dict):
        table = pd.DataFrame(table)
    return lab.pool(table, format=format, market=market, **options)


def bids(pool):
    frame = pool.frame
    return sorted(zip(frame.name, frame["round"], frame.signal, frame.bid, strict=True))


@pytest.fixture
def saved(tmp_path):
    def save(content, name="table.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


def zipped(text):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("table.csv", text)
    return data.getvalue()


FORM_BIDS = [("ada@uni.edu", 1, 80, 50), ("ben@uni.edu", 1, 60.5, 30.5), ("eve@uni.edu", 1, 10, 0)]


def test_a_form_keeps_each_students_last_answer_and_says_why_each_other_row_is_left_out(saved):
    pool = pooled(saved(FORM), columns=TITLES)
    assert [problem.removeprefix("table.csv: row ") for problem in pool.problems] == [
        "4 is left out: bid is empty.",
        "5 is left out: bid is 'about half', not a number.",
        "2 is left out: 'ADA@uni.edu' answered again in row 7. "
        'If that was another round, add a column "round".',
        "8 is left out: value is 450, which is not from 0 to 100.",
        "9 is left out: bid is 1e+06, which is not from 0 to 1000.",
    ]
    with pytest.warns(UserWarning, match="row 4 is left out"):
        assert bids(pool) == FORM_BIDS


@pytest.mark.filterwarnings("ignore:.*left out")
@pytest.mark.parametrize(
    ("name", "change"),
    [
        (
            "a.csv",
            lambda text: (
                joined(grid(text.replace(".5", "#5")), delimiter=";").replace("#", ",").encode("utf-16")
            ),
        ),
        ("a.txt", lambda text: "Week 3\n\n" + joined(grid(text), delimiter="\t") + "\tAverage\t50\t30\n"),
        ("a.csv", lambda text: joined([line] for line in text.splitlines())),
        ("a.csv", lambda text: text + text + "9:03,hal@uni.edu,50,20,5\n"),
        ("a.xlsx", lambda text: workbook([["notes"]], grid(text))),
        ("a.csv.zip", zipped),
    ],
    ids=["German", "title and mean", "one column", "twice", "workbook", "zip"],
)
def test_a_form_reads_the_same_however_it_was_saved(saved, name, change):
    assert bids(pooled(saved(change(FORM), name), columns=TITLES)) == FORM_BIDS


@pytest.mark.filterwarnings("ignore:.*left out")
def test_a_dataframe_reads_as_its_file_does_and_names_rows_by_its_index():
    pool = pooled(pd.read_csv(io.StringIO(FORM), index_col="Email Address"), columns=TITLES)
    assert bids(pool) == FORM_BIDS
    assert pool.problems[0] == "DataFrame: row cleo@uni.edu is left out: bid is empty."


def test_without_names_each_row_is_a_student_and_without_rounds_each_new_value_is_one():
    table = pd.DataFrame({"value": [80, 80, 40], "bid": [40, 41, 20]}, index=[0, 0, 1])
    assert pooled(table).frame.name.tolist() == ["row 0", "row 0 (2)", "row 1"]
    assert pooled({"name": "Ada", "value": [80, 40, 80], "bid": 20}).frame["round"].tolist() == [1, 2, 3]


def test_no_outcome_is_invented():
    frame = pooled({"value": [80, 40], "bid": [50, 30]}).frame
    assert frame.equilibrium_bid.tolist() == [40, 20]
    assert not {"won", "price", "profit"} & set(frame)


@pytest.mark.filterwarnings("ignore:.*left out")
def test_otrees_long_and_wide_exports_hold_the_same_rounds(saved):
    long = pooled(saved(LONG))
    assert bids(long) == [("k1", 1, 80, 48), ("k1", 2, 10, 6), ("k2", 1, 50, 30), ("k2", 2, 20, 12)]
    assert long.problems[0] == "table.csv: row 4 is left out: the participant never played."
    assert (long.frame.won.sum(), long.frame.price.max()) == (2, 48)
    assert pooled(wide("sale")).frame.equals(long.frame)
    padded = pd.concat([pd.DataFrame(1, range(3), [f"note {n}" for n in range(120)]), wide("sale")], axis=1)
    assert pooled(saved(workbook(grid(padded.to_csv(index=False))), "wide.xlsx")).frame.equals(long.frame)
    assert pooled(saved(LONG), columns={"player.payoff": "profit"}).frame.profit.sum() == 40


@pytest.mark.filterwarnings("ignore:.*left out")
def test_of_two_apps_with_bids_one_must_be_chosen():
    table = wide("trial", "paid").assign(**{"paid.2.player.bid": 7})
    with pytest.raises(ValueError, match="several apps hold bids: 'trial', 'paid'"):
        pooled(table)
    assert pooled(table, columns={"paid.1.player.bid": "bid"}).frame.bid.tolist() == [48, 7, 30, 7]


def test_a_table_that_lacks_columns_is_told_which_and_which_it_has(saved):
    with pytest.raises(ValueError) as caught:
        pooled(saved("Week 3\n" + FORM))
    assert "no column 'value', 'bid'. Its columns are 'Timestamp', 'Email Address', " in str(caught.value)
    assert "'Your bid: what would you pay?': 'bid'" in str(caught.value)
    (problem,) = lab.pool(saved("name,round,format,value,bid\nAda,1,dutch,40,22\n")).problems
    assert "no column 'treatment', 'signal', 'won'" in problem
    assert "format= and market=. Its columns are 'name', 'round', 'format', 'value', 'bid'" in problem


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"columns": {"Offer": "bid"}}, "no column 'Offer'"),
        ({"columns": {"bid": "Bid one"}}, "title comes first"),
        ({"columns": {"Bid one": "bdi"}}, "Did you mean 'bid'"),
        ({"columns": {"Bid": "bid"}}, "several columns that may be the bid"),
        ({"columns": {"Bid one": "bid", "Bid two": "bid"}}, "makes both"),
        ({"columns": ["bid"]}, "must be a dict"),
        ({"market": None}, "needs its format and its market"),
        ({"market": lab.CommonValue(2), "columns": {"Bid one": "bid"}}, "no column 'signal'"),
        ({"format": "once-around"}, "cannot be set against theory"),
        (
            {"format": "sequential-first-price", "units": 2, "market": lab.PrivateValues(4)},
            "cannot be set against",
        ),
        ({"format": "vickrey", "units": 2, "market": lab.PrivateValues(4, demand=2)}, "demand must be 1"),
    ],
)
def test_what_cannot_be_pooled_is_refused_with_the_way_out(options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        pooled({"value": [80], "Bid one": [40], "Bid two": [50]}, **options)


def test_a_pool_follows_its_file_and_saves_one_that_it_reads_back(saved, tmp_path):
    pool = pooled(saved("name,value,bid,won\n"))
    assert (len(pool.frame), len(pool.match()), pool.plot().axes) == (0, 0, [])
    saved("name,value,bid,won\n=1+1,80,40.25,yes\n007,30,0,\n")
    pool.save(tmp_path / "tidy.csv")
    assert "'=1+1" in (tmp_path / "tidy.csv").read_text()
    assert pool.frame.name.tolist() == ["=1+1", "007"]
    assert pooled(tmp_path / "tidy.csv").frame.equals(pool.frame)


def test_on_a_clock_a_price_bounds_the_bid_that_was_never_seen():
    table = {"value": [80, 50, 30], "bid": [None, None, 0], "price": 45, "won": [True, False, False]}
    pool = pooled(table, "dutch")
    assert pool.frame.bid.fillna(-1).tolist() == [45, -1, -1]
    assert "lost, still waiting at this price" in pool.plot().axes[0].get_legend_handles_labels()[1]
    assert len(pooled(table, "english").problems) == 1
    with pytest.warns(UserWarning, match="its bids are not sealed"):
        assert pool.match().empty


def test_classmates_are_matched_on_the_tables_terms():
    table = {"name": ["Ada", "Ben", "Cleo"], "value": [90, 60, 30], "bid": [50, 20, 40]}
    three = lab.PrivateValues(3)
    (match,) = pooled(table, "second-price", three, reserve=45).match().itertuples()
    assert (match.winner, match.price, match.efficient, match.equilibrium_revenue) == ("Ada", 45, True, 60)
    (match,) = pooled(table, "uniform-price", three, units=2).match().itertuples()
    assert (match.revenue, match.efficient, match.equilibrium_revenue) == (40, False, 60)


def test_in_procurement_the_lowest_offer_wins_and_a_pass_is_not_drawn():
    pool = pooled({"cost": [10, 40, 70], "offer": [45, 55, "pass"]}, market=lab.PrivateCosts(3))
    assert pool.frame.equilibrium_bid.tolist() == pytest.approx([40, 60, 80])
    assert pool.match().loc[0, ["price", "efficient"]].tolist() == [45, True]
    axes = pool.plot().axes[0]
    assert (axes.get_xlabel(), len(axes.collections[0].get_offsets())) == ("cost", 2)


def test_bidders_who_are_not_alike_are_set_against_their_own_seats_theory():
    market = lab.PrivateValues(values=[stats.uniform(0, 100), stats.uniform(0, 200)])
    table = {"value": [50, 50], "bid": [30, 20]}
    with pytest.raises(ValueError, match="no column 'seat'"):
        pooled(table, market=market)
    for seats in ({"seat": [0, 1]}, {"player.id_in_group": [1, 2]}):
        pool = pooled(table | seats, market=market)
        assert pool.frame.equilibrium_bid.tolist() == pytest.approx([26.297, 23.927], abs=1e-3)
    assert [axes.lines[1].get_xdata().max() for axes in pool.plot().axes] == [100, 200]
    with pytest.warns(UserWarning, match="not alike"):
        assert pool.match().empty


def test_a_distribution_of_ones_own_keeps_its_theory():
    values = stats.rv_histogram(([1, 1], [0, 50, 100]), density=True)()
    curve = pooled({"value": [80], "bid": [50]}, market=lab.PrivateValues(2, values)).plot().axes[0].lines[1]
    assert curve.get_ydata() == pytest.approx(np.linspace(0, 50, 161), abs=0.01)


def test_the_lecture_view_shows_a_tables_bids_and_no_outcome():
    view = View(pooled({"name": ["Ada", "Ben"], "value": [80, 40], "bid": [50, 30]}).live)
    for switch in ("reveal", "match", "names"):
        view.send(switch, on=True)
    shown = view.snapshot["shown"]
    assert [(dot["name"], dot["y"], dot["won"]) for dot in shown["dots"]] == [
        ("Ben", 30, None),
        ("Ada", 50, None),
    ]
    assert (shown["profit"], shown["ranking"], shown["curve"][-1]) == (None, [], [100, 50])
    assert (shown["match"]["revenue"], shown["match"]["theory"]) == (50, 40)


@pytest.mark.slow
def test_a_rule_of_ones_own_is_solved_and_matched():
    third = lab.Sealed(lambda bids: [bids[2]], name="third-price")
    pool = pooled({"value": [80, 60, 40, 20], "bid": [90, 70, 45, 20]}, third, lab.PrivateValues(4))
    assert pool.frame.equilibrium_bid.tolist() == pytest.approx([120, 90, 60, 30], abs=1.5)
    assert pool.plot().axes[0].lines[1].get_label() == "approximate equilibrium"
    assert pool.match().loc[0, ["price", "equilibrium_revenue"]].tolist() == pytest.approx([45, 60], abs=1.5)
    (group,) = View(pool.live).snapshot["groups"]
    assert (group["format"], group["title"], group["approximate"]) == ("own", "third-price", True)


def test_an_auction_with_no_known_equilibrium_has_no_curve():
    pool = pooled({"signal": [80], "bid": [40]}, "all-pay", lab.CommonValue(2))
    assert pool.frame.equilibrium_bid.isna().all()
    assert "no equilibrium known" in pool.plot().axes[0].get_legend_handles_labels()[1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('name,value,bid\n"Ada,50,40\nBen,60,45\n', "a quote in it is never closed"),
        ('name,value,bid\nAda,"50,40\nBen,60,45\n', "a quote in it is never closed"),
        ("format,value,bid\nDutch,50,40\nfirst-price,50,40\n", "its format is dutch"),
        ("value,bid\n50,inf\n", "bid is 'inf', not a number"),
    ],
)
def test_a_row_that_would_be_misread_is_left_out(saved, text, cause):
    (problem,) = pooled(saved(text, "table.dat")).problems
    assert f"row 2 is left out: {cause}" in problem


def test_a_table_that_is_too_long_is_refused(saved):
    with pytest.raises(ValueError, match="more than 100,000 rows"):
        pooled(saved("value,bid\n" + "50,40\n" * 100_001))


def test_a_pass_in_procurement_is_saved_and_read_back(tmp_path):
    pool = pooled({"cost": [10, 70], "offer": [45, np.inf]}, market=lab.PrivateCosts(2), reserve=60)
    pool.save(tmp_path / "offers.csv")
    assert pooled(tmp_path / "offers.csv", market=lab.PrivateCosts(2), reserve=60).frame.equals(pool.frame)


@pytest.mark.parametrize("title", ["Your value?\n(see the card)", "Your value?\xa0"])
def test_a_form_is_told_all_its_columns_whatever_is_in_a_title(saved, title):
    with pytest.raises(ValueError, match="no column") as refusal:
        pooled(saved(f'Time,"{title}",What do you bid?\n9:01 AM,80,60\n'))
    assert f"Its columns are 'Time', {title!r}, 'What do you bid?'." in str(refusal.value)


def test_anonymous_answers_are_students_of_their_own():
    pool = pooled({"Email": "anonymous", "value": [80, 80, 20], "bid": [60, 50, 15]})
    assert bids(pool) == [("row 0", 1, 80, 60), ("row 1", 1, 80, 50), ("row 2", 1, 20, 15)]


def test_subjects_with_one_number_in_two_sessions_are_two_students():
    table = {"Session": list("aabb"), "Subject": [1, 2, 1, 2], "Period": [1, 1, 1, 2], "value": 80, "bid": 60}
    students = [("1 (session a)", 1), ("1 (session b)", 1), ("2", 1), ("2", 2)]
    assert [bid[:2] for bid in bids(pooled(table))] == students


def test_only_thousands_may_stand_apart_in_an_amount():
    market = lab.PrivateValues(2, stats.uniform(0, 9000))
    pool = pooled({"value": 8000, "bid": ["4\u202f500,50 €", "4'500", "45 50", "4€50"]}, market=market)
    with pytest.warns(UserWarning, match="'45 50', not a number"):
        assert pool.frame.bid.tolist() == [4500.5, 4500]


def test_a_win_may_be_written_as_a_letter_or_a_word():
    pool = pooled({"value": 80, "bid": 60, "won": ["Y", "N", "won", "Lost"]})
    assert pool.frame.won.tolist() == [True, False, True, False]
