import pytest

import modernart_widget as ma
from tests.room.hall import Hall


@pytest.fixture
def hall(tmp_path):
    hall = Hall(tmp_path / "week-3")
    yield hall
    hall.room.close()


@pytest.fixture
def open_room(tmp_path):
    """Opens real rooms, and closes them afterwards."""
    rooms = []

    def open_room(name="week-3", **options):
        rooms.append(ma.Room(tmp_path / name, **options))
        return rooms[-1]

    yield open_room
    for room in rooms:
        room.close()
