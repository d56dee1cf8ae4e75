"""A time limit on the instructor's rule and robots, which run while a whole room waits."""

from collections.abc import Callable
from typing import TypeVar, cast

from modernart_widget.sandbox.threads import call_guarded

PATIENCE = 5.0

T = TypeVar("T")


def in_time(work: Callable[[], T], name: str, failure: type[ValueError]) -> T:
    """Raises `failure` if the work does, and also if it hangs or exits. The work must change nothing."""

    def attempt() -> T | ValueError:
        try:
            return work()
        except failure as error:
            return error

    call = call_guarded(attempt, PATIENCE)
    if call.report:
        raise failure(f"{name} gave no answer:\n{call.report}")
    if isinstance(call.result, failure):
        raise call.result
    return cast(T, call.result)
