"""Whether a distribution's upper tail is too heavy for theory to hold."""

from modernart_widget.lab.distributions import Distribution

_NEAR, _FAR = 1e-5, 1e-10


def heavy_tailed(distribution: Distribution, draws: int = 1) -> bool:
    """Whether the lowest of so many draws has no mean, to judge by two points far out."""
    near, far = (share**draws * float(distribution.isf(share)) for share in (_NEAR, _FAR))
    return near > 0 and not far < 0.9 * near
