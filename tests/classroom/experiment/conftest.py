from types import SimpleNamespace

import pytest

from modernart_widget.classroom.experiment import solutions
from modernart_widget.classroom.experiment.plan import Plan


@pytest.fixture(autouse=True)
def away_from_any_hub(monkeypatch, tmp_path):
    monkeypatch.delenv("JUPYTERHUB_USER", raising=False)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(solutions, "_in_memory", {})


@pytest.fixture
def same_draws(monkeypatch):
    """Experiments with one seed deal alike, so that a test can change one thing at a time."""
    monkeypatch.setattr(Plan, "deck", property(lambda plan: str(plan.seed)))


@pytest.fixture
def unsolved(monkeypatch):
    """No search for an equilibrium settles, and none takes any time."""
    monkeypatch.setattr(solutions, "solved", lambda *_: SimpleNamespace(settled=False))
