"""What a lot is likely to pay."""

from modernart_widget.engine.view import View


def estimate(view: View) -> float:
    """A quick guess at what the lot will really pay."""
    return 0.8 * view.lot_value
