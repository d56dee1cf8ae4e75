"""Expert's CPU time on one core, against what a table can wait for.

OPENBLAS_NUM_THREADS=1 python -m tests.benchmarks.thinking_time
"""

import sys
import time

import modernart_widget as ma
from modernart_widget.bots import Dealer, Expert
from modernart_widget.bots.coach.review import review
from tests.bots.scenes import views_of

GAMES = 30


def timed(function, *arguments):
    start = time.process_time()
    function(*arguments)
    return time.process_time() - start


def main():
    games = [ma.play_game([Dealer] * (3 + seed % 3), rules="classic", seed=seed) for seed in range(GAMES)]
    views = [[view for view in views_of(game) if view.seat == 0] for game in games]
    first = timed(Expert().act, views[0][-1])
    decisions = [[timed(bot.act, view) for view in seen] for seen in views for bot in [Expert()]]
    figures = [
        ("The process's first decision, late in a game", first, 0.1),
        ("The slowest decision", max(map(max, decisions)), 0.1),
        ("The slowest advice", max(timed(ma.advise, seen[-1]) for seen in views), 0.1),
        ("A game, on average", sum(map(sum, decisions)) / GAMES, 1),
        ("The slowest game", max(map(sum, decisions)), 1),
        ("The slowest review", max(timed(review, game, 0) for game in games[:10]), 3),
    ]
    for title, seconds, most in figures:
        print(f"{title:46} {1000 * seconds:6.1f} ms, {seconds / most:4.0%} of the {most} s allowed")
    return any(seconds > most for _, seconds, most in figures)


if __name__ == "__main__":
    sys.exit(main())
