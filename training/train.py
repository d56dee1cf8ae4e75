"""Train Expert by self-play against a random field.

pip install torch numba
python -m training.train --out weights.npz
"""

import argparse
import copy
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import torch

from modernart_widget.bots.expert.networks import Networks
from modernart_widget.bots.expert.position import Array
from training.compiled import seed_compiled
from training.field import draw_field
from training.learning import Learner, QuickNetworks
from training.lessons import Diary, ForecastLessons, JudgeLessons
from training.selfplay import SelfPlay
from training.tables import draw_tables
from training.weights import feature_counts, first_weights, load, save, teach

GAMES_AT_ONCE = 1280
JUDGE_BATCH, FORECAST_BATCH = 3072, 1024
KEPT_BATCHES = 12  # of games: lessons are drawn from the newest so many
REPORT_EVERY = 10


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


def play(networks: Networks, rng: np.random.Generator) -> tuple[JudgeLessons, ForecastLessons, float]:
    """A batch of games: their lessons, and how often a lone Expert won."""
    tables, diary = draw_tables(rng, GAMES_AT_ONCE), Diary(networks)
    experts, traits = draw_field(rng, tables.state)
    money, won = SelfPlay(networks, tables, experts, traits, rng, diary).play()
    alone = np.repeat(experts.sum(1) == 1, experts.sum(1))
    return diary.judge_lessons(money, won), diary.forecast_lessons(), float(won[alone].mean())


def train(weights: dict[str, Array], seed: int, options: argparse.Namespace) -> None:
    """One thread learns from the games so far, while another plays the next with the weights before."""
    playing, drawing = np.random.default_rng(seed).spawn(2)
    learner, networks = Learner(weights), QuickNetworks(copy.deepcopy(weights))
    batches, report = options.games // GAMES_AT_ONCE, defaultdict(list)
    judge, forecast, won = play(networks, playing)
    judge_shelf, forecast_shelf = Shelf(judge), Shelf(forecast)

    def learn(judge: JudgeLessons, forecast: ForecastLessons, rate: float) -> None:
        judge_shelf.add(judge)
        forecast_shelf.add(forecast)
        for _ in range(round(options.passes * len(judge.won) / JUDGE_BATCH)):
            drawn = JudgeLessons(*judge_shelf.draw(drawing, JUDGE_BATCH))
            losses = learner.step(drawn, ForecastLessons(*forecast_shelf.draw(drawing, FORECAST_BATCH)), rate)
            for name, loss in losses.items():
                report[name].append(loss)

    with ThreadPoolExecutor(1) as second_thread:
        for batch in range(1, batches + 1):
            rate = options.rate + (options.last_rate - options.rate) * batch / batches
            report["won"].append(won)
            learning = second_thread.submit(learn, judge, forecast, rate)
            if batch < batches:
                judge, forecast, won = play(networks, playing)
            learning.result()
            networks.take(weights)
            if batch % REPORT_EVERY == 0 or batch == batches:
                figures = "  ".join(f"{name} {np.mean(values):.3f}" for name, values in report.items())
                print(
                    f"{batch * GAMES_AT_ONCE:>9,} games {time.process_time():6.0f} s  {figures}", flush=True
                )
                report.clear()
                save(weights, options.out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--out", type=Path, required=True, help="where to write the weights")
    parser.add_argument(
        "--start", type=Path, help="weights to carry on from, which may be of smaller networks"
    )
    parser.add_argument("--games", type=int, default=500_000)
    parser.add_argument("--rate", type=float, default=0.003, help="the learning rate at first")
    parser.add_argument("--last-rate", type=float, default=0.003, help="and at the end")
    parser.add_argument("--passes", type=float, default=2.5, help="how often each lesson is used")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    torch.set_num_threads(1)
    seed_compiled(options.seed)
    weights = first_weights(feature_counts(), np.random.default_rng(options.seed))
    if options.start:
        teach(weights, load(options.start))
    train(weights, options.seed, options)


if __name__ == "__main__":
    main()
