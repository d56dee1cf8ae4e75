"""The classroom's hosts, and clients with fewer rights than a notebook's."""

import msgspec
import pytest

from modernart_widget import lab
from modernart_widget.wire.messages import Client
from tests.classroom.experiment.playing import Student, View


def test_an_experiment_has_no_spectators():
    host = Student("first-price").widget._host
    with pytest.raises(ValueError, match="no spectators"):
        host.connect(Client(manages=True), print)
    assert host.answer(Client(), {"type": "download", "id": "1"}).refused.key == "refused.not-yours"


def test_only_the_manager_of_the_lecture_view_steers_it_or_sees_names(tmp_path):
    Student("first-price", name="Zebedee", save_to=tmp_path).play()
    (tmp_path / "zebedee's notes.csv").write_text("no results")
    lecture, hall = View(lambda: lab.pool(tmp_path).live()), Client()
    host = lecture.widget._host
    host.connect(hall, lambda: None)
    for kind in ("names", "reveal", "match", "refresh"):
        assert host.answer(hall, {"type": kind, "on": True, "id": "1"}).refused.key == "refused.not-yours"
    lecture.send("names", on=True)
    assert str(lecture.snapshot).lower().count("zebedee") == 5  # three dots, the ranking and the file
    assert b"zebedee" not in msgspec.json.encode(host.snapshot(hall)).lower()
    assert len(host.snapshot(hall).shown.dots) == 3
