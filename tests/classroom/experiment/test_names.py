"""A name is typed once."""

import pytest

from modernart_widget.classroom.experiment import names
from tests.classroom.experiment.playing import Student


def opened(format="first-price", save_to="class"):
    return Student(format, name=None, save_to=save_to)


def signed_in(**options):
    student = opened(**options)
    student.send("name", name="Ada")
    return student


def seen(student):
    return student.phase, student.snapshot["name"], len(student.widget.results)


def test_after_a_restart_the_results_are_there_without_a_click():
    signed_in().play(rounds=2)
    names._in_kernel.clear()
    assert [seen(opened()), seen(opened("dutch"))] == [("resume", "Ada", 2), ("resume", "Ada", 0)]


def test_the_experiments_on_screen_follow_the_name_and_the_denial():
    other, named = opened("dutch"), Student("dutch", name="Ben")
    signed_in().play(rounds=1)
    assert (seen(other), seen(named)) == (("resume", "Ada", 0), ("rules", "Ben", 0))
    again = opened()
    other.send("back")
    names._in_kernel.clear()
    assert [seen(each) for each in (other, again, opened())] == [("name", "", 0)] * 3
    assert len(signed_in().widget.results) == 1


@pytest.mark.parametrize(("save_to", "dealt"), [("class", True), (None, False)])
def test_a_denial_elsewhere_costs_no_round(save_to, dealt):
    student = signed_in(save_to=save_to).play(rounds=1)
    before = seen(student.deal() if dealt else student)
    opened("dutch").send("back")
    assert seen(student) == before


def test_an_experiment_that_saves_nothing_remembers_only_in_the_kernel():
    signed_in(save_to=None)
    assert opened().phase == "resume"
    names._in_kernel.clear()
    assert opened().phase == "name"


def test_another_account_or_notebook_folder_is_asked_afresh(monkeypatch, tmp_path):
    signed_in().play(rounds=1)
    with monkeypatch.context() as patch:
        patch.setenv("LOGNAME", "somebody-else")
        assert opened().phase == "name"
    monkeypatch.chdir(tmp_path / "class")
    assert opened().phase == "name"
