"""Turning a plan into a bid aloud. Amounts are whole thousands, and 0 is a pass."""

_STRIDES = 40  # a dear lot goes up by more than a thousand at a time, so that nobody waits long


def open_bid(standing: int, limit: int, opening: int) -> int:
    if standing >= limit:
        return 0
    return min(max(standing + 1 + limit // _STRIDES, opening), limit)


def once_around_bid(standing: int, limit: int, planned: int) -> int:
    if planned > standing:
        return planned
    return standing + 1 if standing < limit else 0
