import pytest

import modernart_widget as ma
from modernart_widget import lab
from tests.classroom.experiment.playing import Student, fixed

TWO_PARTS = ["first-price", "dutch"]


def test_each_round_is_on_disk_at_once_and_the_download_is_the_same_file(tmp_path):
    student = Student("first-price", save_to=tmp_path / "new" / "folder").play(rounds=1)
    (file,) = (tmp_path / "new" / "folder").iterdir()
    assert file.read_bytes().decode() == student.csv
    assert student.send("download")["data"]["name"] == file.name


def test_results_are_saved_by_default_and_nothing_before_the_first_round(tmp_path):
    assert ma.Experiment("dutch", name="Ada").results.empty
    assert not list(tmp_path.iterdir())
    Student("dutch", save_to="experiment-results").play(rounds=1)
    assert len(ma.Experiment("dutch", name="Ada", rounds=3).results) == 1


@pytest.mark.parametrize("rounds", [1, 3, 4, 6])
def test_a_restart_changes_nothing(rounds, tmp_path):
    Student(TWO_PARTS, save_to=tmp_path).play(rounds=rounds)
    resumed = Student(TWO_PARTS, save_to=tmp_path)
    assert (len(resumed.widget.results), resumed.phase) == (rounds, "debrief" if rounds == 6 else "rules")
    straight = Student(TWO_PARTS).play()
    assert resumed.play().widget.results.equals(straight.widget.results)
    assert resumed.snapshot["debrief"] == straight.snapshot["debrief"]


@pytest.mark.parametrize(
    "change", [{"seed": 2}, {"name": "Ben"}, {"reserve": 5}, {"robots": lambda value: 0.6 * value}]
)
def test_another_experiment_does_not_carry_on_these_rounds(change, tmp_path):
    options = {"save_to": tmp_path, "robots": lambda value: 0.5 * value}
    Student("first-price", **options).play(rounds=1)
    assert Student("first-price", **options | change).widget.results.empty


def test_a_round_cannot_be_played_again_in_a_second_notebook(tmp_path):
    one, other = (Student("first-price", save_to=tmp_path).deal() for _ in range(2))
    one.bid(10)
    other.bid(20)
    assert other.snapshot["notice"] == {"key": "lab.notice.elsewhere"}
    other.play(lambda value: 30, rounds=1)
    one.play(lambda value: 40, rounds=1)
    assert list(lab.pool(tmp_path).frame.bid) == [10, 30, 40]


def test_two_hub_users_with_one_name_keep_their_own_files(tmp_path, monkeypatch):
    for user, bid in (("s1", 10), ("s2", 20)):
        monkeypatch.setenv("JUPYTERHUB_USER", user)
        Student("first-price", save_to=tmp_path).play(lambda value, bid=bid: bid, rounds=1)
    with pytest.warns(UserWarning, match="two students"):
        assert sorted(lab.pool(tmp_path).frame.bid) == [10, 20]


def test_a_typed_name_that_has_results_is_asked_about(tmp_path):
    Student("first-price", save_to=tmp_path).play(rounds=2)
    student = Student("first-price", save_to=tmp_path, name=None)
    student.send("name", name="ada")
    assert (student.phase, student.snapshot["name"]) == ("resume", "Ada")
    student.send("back")
    student.send("name", name="Ada B.")
    assert (student.phase, len(student.widget.results)) == ("rules", 0)


@pytest.mark.parametrize(
    "name", ["../../up", "C:\\con", "李雷", "=1+1", "😀", "😀李" * 40, "𝒜" * 80, "007", "NA"]
)
def test_any_name_gets_a_file_inside_the_folder_and_resumes(name, tmp_path):
    Student("first-price", save_to=tmp_path / "class", name=name).play(rounds=1)
    assert [path.parent.name for path in tmp_path.rglob("*.csv")] == ["class"]
    assert list(Student("first-price", save_to=tmp_path / "class", name=name).widget.results.name) == [name]


def test_a_damaged_file_is_kept_and_the_student_is_told(tmp_path):
    Student("first-price", save_to=tmp_path).play(rounds=2)
    (file,) = tmp_path.iterdir()
    file.write_bytes(damaged := file.read_bytes()[:-30])
    student = Student("first-price", save_to=tmp_path).play(rounds=1)
    assert student.snapshot["notice"]["key"] == "lab.notice.damaged"
    assert [path.read_bytes() for path in tmp_path.glob("*.damaged")] == [damaged]


def test_a_failed_save_is_reported_and_made_good_by_the_next(tmp_path):
    student = Student("first-price", save_to=tmp_path / "class", robots=fixed(1, 2, 3))
    (tmp_path / "class").write_text("in the way")
    assert student.play(rounds=1).snapshot["notice"]["key"] == "lab.notice.unsaved"
    (tmp_path / "class").unlink()
    assert student.play(rounds=1).snapshot["notice"] is None
    assert len(lab.pool(tmp_path / "class").frame) == 2


def test_rounds_are_not_carried_on_against_robots_with_another_setting(tmp_path):
    def played(share):
        student = Student("first-price", robots=lambda value: share * value, save_to=tmp_path)
        return len(student.play(rounds=1).widget.results)

    assert [played(0.9), played(0.9), played(0.5)] == [1, 2, 1]


def test_robots_that_share_a_loop_variable_are_pointed_out():
    with pytest.warns(UserWarning, match="all bid alike, with share = 0.9"):
        Student("first-price", robots=[lambda value: share * value for share in (0.5, 0.7, 0.9)])  # noqa: B023
