"""What every host does: it checks who sent an intent, and tells its clients once of each change."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar, Generic, TypeVar

import msgspec

from modernart_widget.wire import messages
from modernart_widget.wire.clock import Action, Clock, Timer
from modernart_widget.wire.messages import Client, Intent, Refused, Reply, Snapshot, Struct

C = TypeVar("C", bound=Client)


def malformed() -> Refused:
    return Refused("refused.malformed")


class Host(Generic[C]):
    """Owns a game or an experiment. It knows nothing of widgets or sockets; with no clock, nothing waits."""

    intents: ClassVar[dict[str, type[Intent]]]  # those that it follows, by their `type`

    def __init__(self, clock: Clock | None) -> None:
        self.clock = clock
        self.lock = threading.RLock()
        self.clients: dict[C, Action] = {}
        self._changes = 0

    def connect(self, client: C, changed: Action) -> None:
        """`changed` is called now, and whenever this client's snapshot may differ."""
        with self.changing():
            self.clients[client] = changed

    def disconnect(self, client: C) -> None:
        with self.changing():
            del self.clients[client]
            self._sight_changed()

    @property
    def in_sight(self) -> bool:
        return any(client.in_sight for client in self.clients)

    def snapshot(self, client: C) -> Snapshot:
        """Built afresh, of nothing but what this client may know."""
        snapshot = self._draw(client)
        snapshot.language, snapshot.watched = client.language, client.in_sight
        snapshot.error, snapshot.followed = client.error, client.followed
        return snapshot

    def receive(self, client: C, intent: Intent) -> Struct | None:
        """Follow an intent, or raise `Refused`. What is returned is for this client alone."""
        if not intent.is_allowed(client):
            raise Refused("refused.not-yours")
        with self.changing():
            match intent:
                case messages.Sight(visible):
                    # One flag serves all its views: one in sight answers a snapshot that says False.
                    client.in_sight = visible
                    self._sight_changed()
                case messages.Language(language):
                    if language not in (None, *messages.LANGUAGES):
                        raise malformed()
                    client.language = language
                case messages.DismissError():
                    client.error = None
                case _:
                    return self._follow(client, intent)
        return None

    def answer(self, client: C, message: dict[str, object]) -> Reply | None:
        """Follow a message as it came off the wire. Returns the reply, unless the next snapshot is that."""
        name = message.get("id")
        refused = data = None
        with self.changing():
            try:
                data = self.receive(client, self._decode(message))
            except Refused as refusal:
                refused = refusal.phrase
            finally:
                # A second message would delay the paint. But data and refusals are not for a saved notebook.
                if isinstance(name, str) and not (refused or data):
                    client.followed = name
        return Reply(name, refused, data) if isinstance(name, str) and (refused or data) else None

    def _decode(self, message: dict[str, object]) -> Intent:
        try:
            return msgspec.convert(message, self.intents[str(message.get("type"))])
        except (KeyError, msgspec.ValidationError, UnicodeError):
            raise malformed() from None

    @contextmanager
    def changing(self) -> Iterator[None]:
        """The one way to publish: make each change inside this, and the outermost tells the clients.

        A client that is told may make another change. That goes round the loop again, and does not nest.
        """
        with self.lock:
            self._changes += 1
            if self._changes > 1:
                yield
                return
            try:
                yield
                published = 0
                while published < self._changes:
                    self._advance()
                    published = self._changes
                    self._publish()
            except BaseException:  # show how far it got, but after an interrupt above all, go no further
                self._publish()
                raise
            finally:
                self._changes = 0

    def _publish(self) -> None:
        self._prepare()
        for changed in list(self.clients.values()):
            changed()

    def timer(self) -> Timer:
        """A timer whose action is a change."""
        return Timer(self.clock, self.changing)

    # For a subclass to fill in

    def close(self) -> None:
        """Stop every timer, for good."""
        self.clients.clear()

    def _draw(self, client: C) -> Snapshot:
        raise NotImplementedError

    def _follow(self, client: C, intent: Intent) -> Struct | None:
        raise NotImplementedError

    def _sight_changed(self) -> None:
        """A client has said whether it is in sight, or has left."""

    def _advance(self) -> None:
        """After a change, do what follows from it at once."""

    def _prepare(self) -> None:
        """Before the clients are told, bring timers and the clients' own state up to date."""
