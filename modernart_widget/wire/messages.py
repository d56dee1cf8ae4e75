"""What the messages of every host share. `js/wire_types.py` writes the TypeScript types of this package.

Fields travel in camel case, and a missing field means the same as null.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import msgspec

from modernart_widget._causes import Cause

LANGUAGES: list[str] = json.loads(Path(__file__).with_name("languages.json").read_bytes())

Text = Annotated[str, msgspec.Meta(max_length=1_000)]
Whole = Annotated[int, msgspec.Meta(ge=0, lt=10**12)]
Amount = Annotated[float, msgspec.Meta(ge=0, le=10**12)]


class Struct(msgspec.Struct, rename="camel"):
    pass


class Phrase(Struct, omit_defaults=True):
    """A sentence that the host chooses and the front end words: `key` names a string in its locales."""

    key: str
    facts: dict[str, str | float] = {}
    cause: "Phrase | None" = None  # it fills the blank {cause}


def phrase(key: str, /, cause: Cause | None = None, **facts: Any) -> Phrase:
    return Phrase(key, facts, None if cause is None else worded(cause))


def worded(cause: Cause) -> Phrase:
    return phrase(f"cause.{cause.key}", cause.inner, **cause.facts)


class Refused(Exception):
    """An intent that cannot be followed."""

    def __init__(self, key: str, /, cause: Cause | None = None, **facts: Any) -> None:
        super().__init__(key)
        self.phrase = phrase(key, cause, **facts)


class Snapshot(Struct, tag_field="kind", kw_only=True):
    """All that one client shows. `followed` is the id of the last intent that needed no other reply."""

    language: str | None = None
    watched: bool = False
    error: str | None = None
    followed: str | None = None


class Reply(Struct):
    """The answer to the intent with the id `reply`, where a snapshot is not enough."""

    reply: str
    refused: Phrase | None = None
    data: Any = None


@dataclass(eq=False)
class Client:
    """One screen's rights, and what is its own. The transport makes it, and no message changes its rights."""

    seats: tuple[int, ...] = ()  # those that it may play, while a person sits there
    manages: bool = False
    language: str | None = None  # None follows the browser
    in_sight: bool = False
    error: str | None = None  # a traceback, to show
    followed: str | None = None


class Intent(Struct, tag_field="type", tag=lambda name: re.sub("(?<=.)(?=[A-Z])", "-", name).lower()):
    """What a client asks for. Each kind derives from the one of the next four that says who may send it."""

    def is_allowed(self, client: Client) -> bool:
        raise NotImplementedError


class FromAnyone(Intent):
    def is_allowed(self, client: Client) -> bool:
        return True


class FromPlayer(Intent):
    def is_allowed(self, client: Client) -> bool:
        return bool(client.seats)


class FromSeat(Intent):
    """`seat` only chooses among the client's own seats, for people who share a screen."""

    seat: Whole

    def is_allowed(self, client: Client) -> bool:
        return self.seat in client.seats


class FromManager(Intent):
    def is_allowed(self, client: Client) -> bool:
        return client.manages


class Sight(FromAnyone):
    visible: bool


class Language(FromAnyone):
    language: Text | None = None


class DismissError(FromAnyone):
    pass


def by_type(module: Mapping[str, Any]) -> dict[str, type[Intent]]:
    """The intents that a module declares, and the three that every host follows."""
    own = [
        kind for kind in module.values() if isinstance(kind, type) and kind.__module__ == module["__name__"]
    ]
    kinds: list[type[Intent]] = [
        Sight,
        Language,
        DismissError,
        *(kind for kind in own if issubclass(kind, Intent)),
    ]
    return {str(kind.__struct_config__.tag): kind for kind in kinds if not kind.__subclasses__()}
