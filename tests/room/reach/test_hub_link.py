"""The link of a room that finds itself on a hub, whatever the hub has told it."""

import shutil
from pathlib import Path
from tempfile import mkdtemp

import pytest

import modernart_widget as ma
from modernart_widget.room.hub_folder import VARIABLE, origin_in
from tests.room.reach.hosts import door

pytestmark = pytest.mark.slow

ROUTE = "/jupyter/user/ada/modernart"


@pytest.fixture(autouse=True)
def folder(monkeypatch):
    folder = mkdtemp()  # a socket's path must be short
    monkeypatch.setenv(VARIABLE, folder)
    monkeypatch.setenv("JUPYTERHUB_SERVICE_PREFIX", "/jupyter/user/ada/")
    monkeypatch.setenv("JUPYTERHUB_PUBLIC_URL", "")
    yield Path(folder)
    shutil.rmtree(folder, ignore_errors=True)


def test_the_hubs_own_public_url_goes_before_the_browsers(folder, monkeypatch, tmp_path):
    origin_in(folder).write_text("http://inside.example:8000")
    monkeypatch.setenv("JUPYTERHUB_PUBLIC_URL", "https://hub.example/jupyter/user/ada/")
    with ma.Room(tmp_path) as room:
        assert room.url.rpartition("/")[0] == f"https://hub.example{ROUTE}"


def test_with_no_address_the_widget_gives_the_call_that_supplies_it(tmp_path):
    with ma.Room(tmp_path) as room:
        notice = door(room, reach="local")["notice"]
        assert notice["key"] == "room.door.hub-address"
        assert f'public_url="https://HUB{ROUTE}"' in notice["facts"]["call"]
        ma.Room(tmp_path, public_url=f"https://hub.example{ROUTE}")
        assert door(room, notice=None)["link"].rpartition("/")[0] == f"https://hub.example{ROUTE}"


def test_a_copy_of_a_rooms_folder_does_not_take_its_link_away(tmp_path):
    ma.Room(tmp_path / "monday").close()
    shutil.copytree(tmp_path / "monday", tmp_path / "tuesday")
    with ma.Room(tmp_path / "monday"), pytest.raises(RuntimeError, match="one folder is a copy of the other"):
        ma.Room(tmp_path / "tuesday")


def test_a_server_whose_folder_was_swept_away_must_be_restarted(folder, tmp_path):
    folder.rmdir()
    with pytest.raises(OSError, match="Restart your server"):
        ma.Room(tmp_path)
