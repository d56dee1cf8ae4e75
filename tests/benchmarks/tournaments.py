"""How tournaments scale, and whether their intervals hold.

python -m tests.benchmarks.tournaments [start] [workers] [length] [memory] [coverage]

`start` and `workers` go by the clock, and so need two idle cores. The others do not.
"""

import statistics
import sys
import time

import psutil

import modernart_widget as ma

RUNS = 3
DEALERS = [ma.bots.Dealer] * 4


class Gambler(ma.Bot):
    def choose_sealed_bid(self, view):
        return view.lot_value * self.rng.random()

    def choose_limit(self, view):
        return view.lot_value / 2


def play(bots=DEALERS, **options):
    return ma.tournament(bots, progress=False, **options)


def timed(clock, **options):
    start = clock()
    play(**options)
    return clock() - start


def cpu_with_children():
    return sum(psutil.Process().cpu_times()[:4])


def start():
    seconds = statistics.median(timed(time.perf_counter, games=4) for _ in range(RUNS))
    return f"A tournament of four games, start to end: {seconds:.2f} s (under 1)", seconds < 1


def workers():
    def speed_up():
        one, two = (timed(time.perf_counter, games=3_000, workers=count) for count in (1, 2))
        return one / two

    ratio = statistics.median(speed_up() for _ in range(RUNS))
    return f"Speed of two workers ÷ speed of one: {ratio:.2f} (at least 1.7)", ratio >= 1.7


def length():
    def growth():
        idle, short, long = (timed(cpu_with_children, games=games, workers=1) for games in (4, 404, 4_004))
        return (long - idle) / (short - idle)

    ratio = statistics.median(growth() for _ in range(RUNS))
    return f"CPU time of 4,000 games ÷ 400, less the start: {ratio:.1f} (about 10)", ratio <= 11


def memory():
    """The whole process, with the standings and the table of games made."""
    result = play([ma.bots.Cautious, ma.Bot] * 2, games=100_000)
    assert len(result.standings) == 4 and len(result.games) == 400_000
    megabytes = psutil.Process().memory_info().rss / 1e6
    packed = statistics.mean(len(played.moves) for played in result._scoreboard.games.values())
    return (
        f"100,000 games: {megabytes:.0f} MB (under 500), {packed:.0f} bytes of moves a game",
        megabytes < 500,
    )


def coverage():
    runs = [play([Gambler] * 4, games=100, seed=seed, workers=0).standings for seed in range(250)]
    share = statistics.mean(row.low <= 0.25 <= row.high for run in runs for row in run.itertuples())
    return f"Intervals that cover par, of 1,000: {share:.1%} (about 95%)", 0.93 <= share <= 0.97


def main(names):
    parts = {part.__name__: part for part in (start, workers, length, memory, coverage)}
    missed = False
    for name in names or parts:
        line, met = parts[name]()
        missed |= not met
        print(line if met else f"{line}  MISSED", flush=True)
    return missed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
