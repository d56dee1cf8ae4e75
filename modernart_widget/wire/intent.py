"""A message from the front end. Nothing in it is trusted."""

from collections.abc import Collection, Mapping
from typing import Any

Json = dict[str, Any]

_LONGEST_TEXT = 1_000
_LARGEST_NUMBER = 10**12


class Refused(Exception):
    """An intent that cannot be followed. The front end words it: `key` names a string in its locales."""

    def __init__(self, key: str, **facts: object) -> None:
        super().__init__(key)
        self.message: Json = {"key": key, "facts": facts}


def malformed() -> Refused:
    return Refused("refused.malformed")


class Intent:
    """Each reader returns a field of the kind that it names, or raises `Refused`."""

    def __init__(self, fields: object) -> None:
        if not isinstance(fields, Mapping):
            raise malformed()
        self._fields = fields

    def has(self, name: str) -> bool:
        return self._fields.get(name) is not None

    def text(self, name: str) -> str:
        value = self._fields.get(name)
        if not isinstance(value, str) or len(value) > _LONGEST_TEXT:
            raise malformed()
        return value

    def choice(self, name: str, choices: Collection[str]) -> str:
        if self.text(name) not in choices:
            raise malformed()
        return self.text(name)

    def flag(self, name: str) -> bool:
        value = self._fields.get(name, False)
        if not isinstance(value, bool):
            raise malformed()
        return value

    def number(self, name: str, lowest: float = 0, highest: float = _LARGEST_NUMBER) -> float:
        value = self._fields.get(name)
        if isinstance(value, bool) or not isinstance(value, int | float) or not lowest <= value <= highest:
            raise malformed()
        return value

    def whole(self, name: str, below: int = _LARGEST_NUMBER) -> int:
        value = self.number(name, 0, below - 1)
        if value != int(value):
            raise malformed()
        return int(value)

    def part(self, name: str) -> "Intent":
        return Intent(self._fields.get(name))

    def parts(self, name: str, most: int) -> list["Intent"]:
        value = self._fields.get(name)
        if not isinstance(value, list) or len(value) > most:
            raise malformed()
        return [Intent(part) for part in value]
