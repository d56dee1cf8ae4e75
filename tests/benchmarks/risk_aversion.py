"""How well `pool.risk_aversion()` finds a known ρ: `python -m tests.benchmarks.risk_aversion`.

Each class has 30 students who play 20 rounds. Their ρ is normal around 0.4 with a deviation of 0.15, and
each bid is off by a normal error of 4% of the value.
"""

import sys
from functools import partial

import numpy as np
from scipy import stats

from tests.classroom.students import Robots, classmates

CLASSES, STUDENTS, ROUNDS = 100, 30, 20
MEAN, SPREAD, NOISE = 0.4, 0.15, 0.04
CASES = {
    "first-price, classmates": classmates,
    "first-price, robots": Robots().pool,
    "the same, normal, reserve 40": Robots("equilibrium", stats.norm(50, 15), 40).pool,
    "Dutch, robots": partial(Robots().pool, format="dutch"),
}


def measure(play, classes, rng):
    """For the class and for the students: rows of a miss and its standard error."""
    whole, each = [], []
    for _ in range(classes):
        rhos = np.minimum(rng.normal(MEAN, SPREAD, STUDENTS), 0.95)
        fit = play(rhos, ROUNDS, rng, noise=NOISE).risk_aversion()
        whole.append((fit.rho - MEAN, fit.rho.se))
        each += zip(fit.frame.rho - rhos, fit.frame.se, strict=True)
    return np.array(whole), np.array(each)


def main(classes=CLASSES):
    print(f"{'':40}{'bias':>7}{'rms':>7}{'within 2 se':>13}{'no se':>7}")
    for name, play in CASES.items():
        for who, rows in zip(
            ("class", "student"), measure(play, int(classes), np.random.default_rng(1)), strict=True
        ):
            miss, error = rows[np.isfinite(rows[:, 1])].T
            figures = (
                f"{miss.mean():7.3f}{np.sqrt(np.mean(miss**2)):7.3f}{np.mean(abs(miss) < 2 * error):13.0%}"
            )
            print(f"{name:31}{who:9}{figures}{1 - len(miss) / len(rows):7.0%}")


if __name__ == "__main__":
    main(*sys.argv[1:])
