"""How far `estimate_values` is from the true values: `python -m tests.benchmarks.estimation`.

Four bidders bid the equilibrium. The error is the root mean square over the trusted bids of all samples, as
a share of the values' standard deviation. An alarm is a sample in which values are wrongly said to fall.
"""

import warnings

import numpy as np
from scipy import stats

from modernart_widget import lab

SAMPLES, SIZES = 100, (100, 400, 4000, 40_000)
UNIFORM = stats.uniform(0, 100)
CASES = {
    "uniform": (UNIFORM, 0, 0),
    "normal": (stats.norm(50, 10), 0, 0),
    "exponential": (stats.expon(0, 30), 0, 0),
    "lognormal": (stats.lognorm(1, 0, 20), 0, 0),
    "uniform, reserve 40": (UNIFORM, 40, 0),
    "uniform, bids rounded to 5": (UNIFORM, 0, 5),
}


def measure(values, reserve, step, size):
    bid = lab.equilibrium("first-price", lab.PrivateValues(4, values), reserve=reserve)
    misses, errors, alarms = [], [], 0
    for true in values.rvs((SAMPLES, size), random_state=1):
        bids = np.round(bid(true) / step) * step if step else bid(true)
        frame = lab.estimate_values(bids, bidders=4).frame
        misses.append((frame.value - true)[frame.trusted])
        errors.append(frame.se[frame.trusted])
        alarms += (frame.doubt == "values fall").any()
    misses, errors = np.concatenate(misses), np.concatenate(errors)
    return (
        np.sqrt(np.mean(misses**2)) / values.std(),
        len(misses) / SAMPLES / size,
        np.mean(abs(misses) < 2 * errors),
        alarms,
    )


def main():
    warnings.simplefilter("ignore")
    print(f"{'':28}{'bids':>7}{'error':>8}{'trusted':>9}{'within 2 se':>13}{'alarms':>8}")
    for name, case in CASES.items():
        for size in SIZES:
            error, trusted, covered, alarms = measure(*case, size)
            print(f"{name:28}{size:7}{error:8.1%}{trusted:9.0%}{covered:13.0%}{alarms:8}")


if __name__ == "__main__":
    main()
