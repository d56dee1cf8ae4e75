"""The one way to publish."""

import pytest

from modernart_widget.wire.host import Host
from modernart_widget.wire.messages import Client
from tests.clock import HandClock


class Counter(Host):
    def __init__(self):
        super().__init__(HandClock())
        self.count = self.advanced = 0
        self.published = []
        self.connect(Client(), lambda: self.published.append(self.count))
        self.published.clear()

    def add(self):
        with self.changing():
            self.count += 1

    def _advance(self):
        self.advanced = self.count


def test_nested_changes_are_published_once_at_the_end():
    host = Counter()
    with host.changing():
        host.add()
        host.add()
        assert host.published == []
    assert (host.published, host.advanced) == ([2], 2)


def test_a_client_that_answers_each_change_with_another_does_not_nest():
    host = Counter()
    host.connect(Client(), lambda: host.count < 5_000 and host.add())
    assert host.published == list(range(5_001))


def test_an_interrupted_change_is_published_but_goes_no_further_and_the_next_one_works():
    host = Counter()
    with pytest.raises(KeyboardInterrupt), host.changing():
        host.add()
        raise KeyboardInterrupt
    assert (host.published, host.advanced) == ([1], 0)
    host.add()
    assert host.published == [1, 2]


def test_a_timer_publishes_what_its_action_changed():
    host = Counter()
    host.timer().start(1, lambda: setattr(host, "count", 7))
    host.clock.advance(1)
    assert host.published == [7]
