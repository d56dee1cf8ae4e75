import numpy as np
import pytest

from modernart_widget import lab


@pytest.mark.slow
def test_third_price_bids_are_above_the_value():
    solution = lab.solve(lab.Sealed(lambda bids: [bids[2]]), lab.PrivateValues(4))
    values = np.linspace(1, 99, 50)
    assert solution.settled and solution.strategies[0](values) == pytest.approx(1.5 * values, abs=0.5)
