import pytest


@pytest.fixture(autouse=True)
def away_from_any_hub(monkeypatch, tmp_path):
    monkeypatch.delenv("JUPYTERHUB_USER", raising=False)
    monkeypatch.chdir(tmp_path)
