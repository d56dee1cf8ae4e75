from tests.classroom.experiment.conftest import away_from_any_hub, unsolved

__all__ = ["away_from_any_hub", "unsolved"]
