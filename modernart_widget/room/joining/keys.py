"""The key to a seat, which outlasts the kernel, and the note of which kernel plays that seat."""

import hashlib
import hmac
import os
import secrets
from functools import partial
from pathlib import Path

import platformdirs

from modernart_widget._files import write_atomic

_SECRET_BYTES = 32


def _folder() -> Path:
    return platformdirs.user_state_path("modernart-widget", appauthor=False, ensure_exists=True)


def _device_secret() -> bytes:
    """Only its owner may read the file. If two kernels append to it at once, both read the first's."""
    with open(_folder() / "device-secret", "a+b", opener=partial(os.open, mode=0o600)) as file:
        if file.tell() < _SECRET_BYTES:
            file.write(secrets.token_bytes(_SECRET_BYTES))
        file.seek(0)
        return file.read(_SECRET_BYTES)


def seat_key(address: str, name: str) -> str:
    """The whole address counts, so that no room learns the key to a seat in another."""
    subject = f"{address}\n{' '.join(name.casefold().split())}"
    return hmac.new(_device_secret(), subject.encode(), "sha256").hexdigest()


class Tenure:
    """Of this user's kernels, the last to join with a key plays the seat."""

    def __init__(self, key: str) -> None:
        self._path = _folder() / f"seat-{hashlib.sha256(key.encode()).hexdigest()[:16]}"
        self._mark = secrets.token_hex(8)
        write_atomic(self._path, self._mark)

    @property
    def is_ours(self) -> bool:
        try:
            return self._path.read_text() == self._mark
        except FileNotFoundError:  # a later one has been and gone
            return False

    def give_up(self) -> None:
        if self.is_ours:
            self._path.unlink(missing_ok=True)
