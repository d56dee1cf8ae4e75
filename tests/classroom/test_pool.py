import subprocess
import sys
import zipfile

import pytest
from scipy import stats

from modernart_widget import lab
from modernart_widget.classroom.results.markets import market_from
from modernart_widget.classroom.results.record import to_csv
from tests.classroom.experiment.playing import View
from tests.classroom.files import ROWS, TEXT, VERSION_1, grid, hand_in, renamed, sealed, workbook


@pytest.fixture
def clean(tmp_path_factory):
    return lab.pool(hand_in(tmp_path_factory.mktemp("clean"), ROWS)).frame


def curves(figure):
    return [line for axes in figure.axes for line in axes.lines if line.get_label().startswith("equilibrium")]


def test_a_class_is_one_frame_with_a_row_for_each_round(tmp_path):
    frame = lab.pool(hand_in(tmp_path, renamed("Ben"), renamed("007"), renamed("NA"))).frame
    assert frame.groupby("name").size().to_dict() == {"007": 14, "Ben": 14, "NA": 14}
    assert frame.profit.sum() == pytest.approx(3 * 26.1)


def test_an_empty_folder_is_an_empty_class_and_a_missing_file_an_error(tmp_path, clean):
    pool = lab.pool(tmp_path)
    assert pool.frame.dtypes.equals(clean.dtypes)
    assert (len(pool.frame), len(pool.match()), pool.plot().axes) == (0, 0, [])
    with pytest.raises(FileNotFoundError, match="no folder"):
        lab.pool(tmp_path / "week-3.zip")


def test_a_pool_follows_its_folder(tmp_path):
    pool = lab.pool(hand_in(tmp_path, ROWS[:3]))
    hand_in(tmp_path, ROWS)
    assert len(pool.frame) == 14


@pytest.mark.parametrize("order", [1, -1])
def test_copies_count_once_and_the_newest_is_whole(order, tmp_path, clean):
    older = [row._replace(equilibrium_bid=None, equilibrium_profit=None) for row in ROWS[:5]]
    hand_in(tmp_path, *[older, ROWS + ROWS[:2], ROWS[::-1]][::order])
    (tmp_path / "copy.XLSX").write_bytes(workbook(grid()))
    (tmp_path / "0-lossy.csv").write_bytes(TEXT.encode("ascii", "replace"))
    (tmp_path / "0-upper.csv").write_bytes(TEXT.upper().encode())
    pool = lab.pool(tmp_path)
    assert (pool.problems, pool.frame.equals(clean)) == ([], True)


def test_changed_letter_case_changes_only_the_name(tmp_path, clean):
    (tmp_path / "a.csv").write_bytes(TEXT.upper().encode())
    assert lab.pool(tmp_path).frame.equals(clean.assign(name="ZOË MÜLLER"))


def test_a_learning_platforms_zip_reads_like_the_folder(tmp_path, clean):
    with zipfile.ZipFile(tmp_path / "week-3.zip", "w") as archive:
        archive.writestr("Zoe_123_assignsubmission_file/results.csv", VERSION_1)
        archive.writestr("Zoe_123_attempt.txt", "Name: Zoe\nDate submitted: Monday")
        archive.writestr("__MACOSX/._results.csv", "litter")
    for source in (tmp_path, tmp_path / "week-3.zip"):
        assert (lab.pool(source).problems, lab.pool(source).frame.equals(clean)) == ([], True)


def test_a_bad_file_is_named_and_the_rest_still_load(tmp_path, clean):
    (hand_in(tmp_path, ROWS) / "ben.csv").write_bytes(to_csv(renamed("Ben")).encode()[:-40])
    with pytest.warns(UserWarning, match=r"ben\.csv is left out: in row 15, .*cut off") as caught:
        assert lab.pool(tmp_path).frame.equals(clean)
    assert caught[0].filename == __file__


def test_two_students_with_one_name_are_both_kept_and_told_apart(tmp_path):
    pool = lab.pool(hand_in(tmp_path, renamed("Ada"), renamed("Ada"), renamed("Ada (2)")))
    with pytest.warns(UserWarning, match="two students of that name"):
        assert pool.frame.groupby("name").size().to_dict() == {"Ada": 14, "Ada (2)": 14, "Ada (3)": 14}


def test_one_name_in_two_experiments_is_one_student(tmp_path):
    other = [row._replace(experiment="other", signal=row.signal + 1) for row in renamed("Ada")]
    pool = lab.pool(hand_in(tmp_path, renamed("Ada"), other))
    assert (pool.problems, set(pool.frame.name)) == ([], {"Ada"})


@pytest.mark.parametrize(
    ("files", "problem"),
    [
        ([ROWS, [ROWS[0]._replace(bid=1)]], "1.csv: round 1 of treatment 1 differs from the one in 0.csv"),
        ([ROWS[1:]], "0.csv: the round before round 2 of treatment 1 is missing"),
        ([[row._replace(name="Zo? M?ller") for row in ROWS]], "0.csv: the name 'Zo? M?ller' is not the one"),
    ],
    ids=["edited", "deleted", "garbled"],
)
def test_a_file_that_was_changed_loads_with_a_remark(files, problem, tmp_path):
    (found,) = lab.pool(hand_in(tmp_path, *files)).problems
    assert found.startswith(problem)


def test_the_saved_class_keeps_names_as_text_and_loads_again(tmp_path):
    pool = lab.pool(hand_in(tmp_path, renamed("=1+1"), renamed("007")))
    before = pool.frame
    pool.save(tmp_path / "all.csv")
    assert {row[0] for row in grid((tmp_path / "all.csv").read_text("utf-8"))[1:]} == {"'=1+1", "'007"}
    assert pool.frame.equals(before)
    assert lab.pool(tmp_path / "all.csv").frame.equals(before)


def test_the_figure_has_a_panel_for_each_treatment_and_theory_on_request(tmp_path):
    pool = lab.pool(hand_in(tmp_path, ROWS))
    figure = pool.plot()
    assert len(figure.axes) == len(curves(figure)) == 7
    assert figure.axes[0].collections[0].get_offsets().tolist() == [[59.9, 47.9], [30.3, 24.2]]
    assert curves(figure)[0].get_xydata()[-1].tolist() == [100, 75]
    assert not curves(pool.plot(theory=False))


def test_a_market_that_cannot_be_rebuilt_takes_its_curve_from_the_files_and_stays_text(tmp_path):
    figure = lab.pool(hand_in(tmp_path, [row._replace(market=r"Own($\oops$)") for row in ROWS[:2]])).plot()
    assert curves(figure)[0].get_xydata().tolist() == [[30.3, 22.7], [59.9, 44.9]]
    assert figure._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "market",
    [
        lab.PrivateValues(3, stats.beta(2, 5, scale=100), risk_aversion=0.5),
        lab.PrivateValues(values=[stats.uniform(0, 1), stats.norm(loc=-1.5, scale=2)]),
        lab.CommonValue(5, noise=12.5),
        lab.Wallet(3),
    ],
    ids=repr,
)
def test_a_market_is_rebuilt_from_its_name(market):
    assert repr(market_from(repr(market).upper())) == repr(market)


@pytest.mark.parametrize(
    "text", ["print('hi')", "describe([1])", "Wallet(bidders=10**9)", "Wallet(", "4", "\0"]
)
def test_other_text_is_no_market_and_is_not_run(text, capsys):
    assert (market_from(text), capsys.readouterr().out) == (None, "")


@pytest.mark.parametrize(
    ("format", "price", "revenue", "theory"),
    [("first-price", 50, 50, 40), ("second-price", 30, 30, 60), ("all-pay", 50, 80, 50)],
)
def test_classmates_bids_are_matched_under_their_format(format, price, revenue, theory, tmp_path):
    hand_in(tmp_path, sealed("Ada", (80, 30), format=format), sealed("Ben", (60, 50), format=format))
    (match,) = lab.pool(tmp_path).match().itertuples()
    assert (match.winner, match.value, match.efficient) == ("Ben", 60, False)
    assert (match.price, match.revenue, match.equilibrium_revenue) == pytest.approx((price, revenue, theory))


def test_matched_wallets_add_up_and_a_reserve_holds(tmp_path):
    terms = {"market": "Wallet(bidders=2)", "reserve": 40}
    hand_in(tmp_path, sealed("Ada", (10, 45), (10, 0), **terms), sealed("Ben", (20, 0), (20, 0), **terms))
    matches = lab.pool(tmp_path).match().sort_values("revenue")
    assert (list(matches.revenue), list(matches.value.fillna(-1))) == ([0, 45], [-1, 30])


def test_nobody_meets_themselves_and_no_bid_is_used_twice(tmp_path):
    lengths = {"Ada": 6, "Ben": 3, "Cleo": 2, "Dan": 1}
    students = [
        sealed(name, *[(99, 2.0 ** (6 * at + n)) for n in range(rounds)], format="all-pay")
        for at, (name, rounds) in enumerate(lengths.items())
    ]
    pool = lab.pool(hand_in(tmp_path, *students))
    matches = pool.match()
    assert all(len(set(names)) == 2 for names in matches.names)
    assert matches.revenue.sum() == pool.frame.bid.sum()
    assert matches.equals(pool.match())
    assert not matches.equals(pool.match(seed=2))


@pytest.mark.parametrize(
    ("market", "cause"), [("CommonValue(2)", "other lots"), ("PrivateValues(3)", "fewer")]
)
def test_bids_that_cannot_be_matched_say_why(market, cause, tmp_path):
    hand_in(tmp_path, *(sealed(name, (80, 30), market=market, bidders=int(market[-2])) for name in "AB"))
    with pytest.warns(UserWarning, match=cause):
        assert lab.pool(tmp_path).match().empty


@pytest.mark.slow
def test_reading_a_class_loads_no_widget(tmp_path):
    code = (
        "import sys; from modernart_widget import lab; lab.pool('.').frame; print('anywidget' in sys.modules)"
    )
    run = subprocess.run(
        [sys.executable, "-c", code], cwd=hand_in(tmp_path, ROWS), capture_output=True, text=True
    )
    assert run.stdout.strip() == "False", run.stderr


def own(name, rule, title, bid):
    rows = sealed(
        name, (30, bid), (60, bid), format=title, rule=rule, prize=0.0, payment=0.0, approximate=True
    )
    return [row._replace(equilibrium_bid=1.5 * row.signal) for row in rows]


def test_a_rule_of_ones_own_is_drawn_from_its_files_and_never_matched(tmp_path):
    title = r"first-price $\oops$"
    hand_in(
        tmp_path,
        own("Ada", "abc", title, 9),
        own("Ben", "abc", title.upper(), 8),
        own("Cleo", "xyz", title, 7),
    )
    pool = lab.pool(tmp_path)
    figure = pool.plot()
    figure.savefig(tmp_path / "class.png")
    assert [len(axes.collections[0].get_offsets()) for axes in figure.axes] == [4, 2]
    line = figure.axes[0].lines[1]
    assert (line.get_label(), line.get_xydata().tolist()) == ("approximate equilibrium", [[30, 45], [60, 90]])
    with pytest.warns(UserWarning, match="the files do not hold the rule"):
        assert pool.match().empty
    snapshot = View(pool.live).snapshot
    assert [(group["format"], group["title"], group["rule"]) for group in snapshot["groups"]] == [
        ("own", title, "abc"),
        ("own", title, "xyz"),
    ]
    assert snapshot["shown"]["obstacle"] == "own"


@pytest.mark.parametrize(("value", "axis"), [(30, "value"), (35, "signal")])
def test_a_market_of_ones_own_draws_is_told_by_its_rounds_and_never_matched(tmp_path, value, axis):
    students = (sealed(name, (30, 20), market="DrawnMarket(bidders=2, draw=mine)") for name in ("Ada", "Ben"))
    pool = lab.pool(hand_in(tmp_path, *([row._replace(value=value) for row in rows] for rows in students)))
    assert pool.plot().axes[0].get_xlabel() == axis
    with pytest.warns(UserWarning, match="about other lots"):
        assert pool.match().empty


def test_a_market_with_a_utility_of_ones_own_is_not_taken_for_a_neutral_one():
    assert market_from(repr(lab.PrivateValues(2, utility=lambda profit: 1 - 0.9**profit))) is None
