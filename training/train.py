"""Train Expert by self-play against a random field.

pip install torch numba
python -m training.train --out weights.npz
"""

import argparse
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
import torch

from modernart_widget.bots.expert import rivals
from modernart_widget.bots.expert.features import describe
from modernart_widget.bots.expert.networks import Networks
from modernart_widget.bots.expert.position import SLOTS, Array
from modernart_widget.bots.expert.stakes import Stakes
from training.compiled import seed_compiled
from training.field import draw_field
from training.learning import Learner, QuickNetworks, first_weights
from training.lessons import Diary, ForecastLessons, JudgeLessons
from training.selfplay import SelfPlay
from training.tables import draw_tables

GAMES_AT_ONCE = 1024
JUDGE_BATCH, FORECAST_BATCH = 3072, 768
KEPT_BATCHES = 12  # of games: lessons are drawn from the newest so many
REPORT_EVERY = 5


class Shelf:
    """The newest lessons of one kind."""

    def __init__(self, first: tuple[Array, ...]) -> None:
        self._size = KEPT_BATCHES * len(first[0])
        self._parts = [np.zeros((self._size, *part.shape[1:]), np.float32) for part in first]
        self._written = 0

    def add(self, lessons: tuple[Array, ...]) -> None:
        places = (self._written + np.arange(len(lessons[0]))) % self._size
        for shelf, part in zip(self._parts, lessons, strict=True):
            shelf[places] = part
        self._written += len(places)

    def draw(self, rng: np.random.Generator, count: int) -> list[Array]:
        places = rng.integers(min(self._written, self._size), size=count)
        return [part.take(places, axis=0) for part in self._parts]


def feature_counts() -> dict[str, int]:
    tables, first = draw_tables(np.random.default_rng(0), 1), np.zeros(1, int)
    position, by_seat, one = tables.position(first, first), np.ones((1, len(SLOTS))), np.ones(1)
    artists, table = describe(position)
    question = rivals.ask_about(position, tables.memory, Stakes(by_seat, by_seat, one, one, np.ones((1, 2))))
    parts = {"artist": artists, "table": table, "seat": question.seats, "lot": question.lot}
    return {name: part.shape[-1] for name, part in parts.items()}


def play(networks: Networks, rng: np.random.Generator) -> tuple[JudgeLessons, ForecastLessons, float]:
    """A batch of games: their lessons, and how often a lone Expert won."""
    tables, diary = draw_tables(rng, GAMES_AT_ONCE), Diary(networks)
    experts, traits = draw_field(rng, tables.state["seats"])
    money, won = SelfPlay(networks, tables, experts, traits, rng, diary).play()
    alone = np.repeat(experts.sum(1) == 1, experts.sum(1))
    return diary.judge_lessons(money, won), diary.forecast_lessons(), float(won[alone].mean())


def load(path: Path) -> dict[str, Array]:
    with np.load(path) as stored:
        return {name: stored[name].astype(np.float32) for name in stored.files}


def save(weights: dict[str, Array], path: Path) -> None:
    halved = {name: array.astype(np.float16) for name, array in weights.items()}
    np.savez_compressed(path, allow_pickle=False, **halved)


def train(weights: dict[str, Array], rng: np.random.Generator, options: argparse.Namespace) -> None:
    networks, learner = QuickNetworks(weights), Learner(weights)
    batches, report = options.games // GAMES_AT_ONCE, defaultdict(list)
    for batch in range(batches):
        judge, forecast, won = play(networks, rng)
        if batch == 0:
            judge_shelf, forecast_shelf = Shelf(judge), Shelf(forecast)
        judge_shelf.add(judge)
        forecast_shelf.add(forecast)
        report["won"].append(won)
        rate = options.rate + (options.last_rate - options.rate) * batch / batches
        for _ in range(round(options.passes * len(judge.won) / JUDGE_BATCH)):
            drawn = JudgeLessons(*judge_shelf.draw(rng, JUDGE_BATCH))
            losses = learner.step(drawn, ForecastLessons(*forecast_shelf.draw(rng, FORECAST_BATCH)), rate)
            for name, loss in losses.items():
                report[name].append(loss)
        if (batch + 1) % REPORT_EVERY == 0 or batch + 1 == batches:
            figures = "  ".join(f"{name} {np.mean(values):.3f}" for name, values in report.items())
            print(
                f"{(batch + 1) * GAMES_AT_ONCE:>9,} games  {time.process_time():5.0f} s  {figures}",
                flush=True,
            )
            report.clear()
            save(weights, options.out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--out", type=Path, required=True, help="where to write the weights")
    parser.add_argument("--start", type=Path, help="weights to carry on from")
    parser.add_argument("--games", type=int, default=500_000)
    parser.add_argument("--rate", type=float, default=0.003, help="the learning rate at first")
    parser.add_argument("--last-rate", type=float, default=0.003, help="and at the end")
    parser.add_argument("--passes", type=float, default=2.5, help="how often each lesson is used")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    torch.set_num_threads(1)
    rng = np.random.default_rng(options.seed)
    seed_compiled(options.seed)
    weights = load(options.start) if options.start else first_weights(feature_counts(), rng)
    train(weights, rng, options)


if __name__ == "__main__":
    main()
