"""Who is in a room: the devices that have found it, and the members that they have joined as."""

import hashlib
import secrets
import time
import unicodedata
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from modernart_widget.room import limits
from modernart_widget.room.hosting.journal import Journal
from modernart_widget.table.client import TableClient
from modernart_widget.table.handlers import stale
from modernart_widget.wire.clock import Action
from modernart_widget.wire.messages import Refused
from modernart_widget.wire.room_snapshots import Claimed

if TYPE_CHECKING:
    from modernart_widget.room.hosting.table import RoomTable

_GONE_HOME = 20 * 60  # seconds away, after which somebody is not seated. A locked screen is soon away.
_JOINERS = "\u200c\u200d"  # invisible, but part of Persian words and of emoji
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # letters and signs that draw nothing


@dataclass(eq=False)
class Device(TableClient):
    """A client of a room: all the tabs that share one key, or one of the host's widgets."""

    key_hash: str = ""
    screens: list[Action] = field(default_factory=list)  # each is called when its snapshot may differ
    member: "Member | None" = None
    table: "RoomTable | None" = None  # where it has a seat
    watching: "RoomTable | None" = None
    claim: Claimed | None = None
    parted: Literal["removed", "moved", "denied"] | None = None
    about: int | None = None  # the one match or experiment that a host's widget shows
    unanswered: int = 0  # pings. A line that has lost its Wi-Fi stays open for many seconds.

    @property
    def is_playing(self) -> bool:
        return self.table is not None and not self.table.is_finished

    @property
    def table_number(self) -> int | None:
        return self.table.number if self.table else None

    def sit(self, table: "RoomTable | None", seat: int | None = None) -> None:
        self.table, self.curtain.seat, self.seats = table, seat, () if seat is None else (seat,)
        self.watch(None)

    def watch(self, table: "RoomTable | None") -> None:
        if self.watching:
            self.watching.watchers.discard(self)
        if table:
            table.watchers.add(self)
        self.watching = table
        self.tell()

    def tell(self) -> None:
        for changed in self.screens:
            changed()


@dataclass(eq=False)
class Member:
    id: int
    name: str
    device: Device
    seen: float  # when it last came or went, by the calendar
    has_left: bool = False

    @property
    def is_away(self) -> bool:
        return not self.device.screens

    @property
    def is_silent(self) -> bool:
        return self.is_away or self.device.unanswered > 1

    @property
    def is_gone(self) -> bool:
        return self.is_away and time.time() - self.seen > _GONE_HOME


class People:
    """Each change is in the journal before it is made."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self.locked = bool(journal.fact("locked"))
        self.devices: dict[str, Device] = {}  # by the hash of the key: the members', and those with a socket
        self.members: dict[int, Member] = {}
        self.claims: dict[str, tuple[Device, Member]] = {}  # by number
        self._by_name: dict[str, Member] = {}
        for id, name, key_hash, seen in journal.members():
            self._add(Member(id, name, self._device(key_hash), seen))

    def device(self, key: str) -> Device:
        return self._device(hashlib.sha256(key.encode()).hexdigest())

    def _device(self, key_hash: str) -> Device:
        return self.devices.setdefault(key_hash, Device(key_hash=key_hash))

    def forget_if_gone(self, device: Device) -> None:
        if not (device.member or device.screens):
            self.withdraw(device)
            self.devices.pop(device.key_hash, None)

    def member(self, id: int) -> Member:
        if id not in self.members:
            raise stale()
        return self.members[id]

    def lock(self, on: bool) -> None:
        self._journal.set_fact("locked", on)
        self.locked = on

    def join(self, device: Device, name: str) -> None:
        if device.member:  # a second press, or a second tab
            return
        name = self._free(name)
        if self.locked:
            raise Refused("room.refused.locked")
        if len(self.members) >= limits.MOST_PLAYERS:
            raise Refused("room.refused.full", most=limits.MOST_PLAYERS)
        now = time.time()
        self._add(Member(self._journal.put_member(None, name, device.key_hash, now), name, device, now))
        self.withdraw(device)

    def _add(self, member: Member) -> None:
        self.members[member.id] = self._by_name[_folded(member.name)] = member.device.member = member

    def saw(self, member: Member) -> None:
        member.has_left &= member.is_away
        member.seen = 0 if member.has_left else time.time()
        self._journal.put_member(member.id, member.name, member.device.key_hash, member.seen)

    def to_seat(self) -> list[Member]:
        return [member for member in self.members.values() if not member.is_gone]

    def rename(self, member: Member, name: str) -> None:
        name = self._free(name, member)
        self._journal.put_member(member.id, name, member.device.key_hash, member.seen)
        del self._by_name[_folded(member.name)]
        self._by_name[_folded(name)], member.name = member, name

    def remove(self, member: Member) -> None:
        self._journal.drop_member(member.id)
        del self.members[member.id], self._by_name[_folded(member.name)]
        self._part(member.device, "removed")
        for device, wanted in list(self.claims.values()):
            if wanted is member:
                self.withdraw(device, "denied")

    def _part(self, device: Device, why: Literal["removed", "moved"]) -> None:
        device.member, device.parted = None, why
        device.sit(None)
        self.forget_if_gone(device)

    def _free(self, name: str, own: Member | None = None) -> str:
        name = clean_name(name)
        if (holder := self._by_name.get(_folded(name), own)) is not own and holder:
            raise Refused("room.refused.name-taken", name=holder.name)
        return name

    # A seat goes to a new device

    def claim(self, device: Device, name: str) -> None:
        if device.member:
            raise stale()
        if (member := self._by_name.get(_folded(name := clean_name(name)))) is None:
            raise Refused("room.refused.no-such-name", name=name)
        if device.claim and self.claims[device.claim.number][1] is member:
            return
        self.withdraw(device)
        if len(self.claims) >= limits.MOST_CLAIMS:
            raise Refused("room.refused.many-claims")
        while (number := str(1_000 + secrets.randbelow(9_000))) in self.claims:
            pass
        device.claim, self.claims[number] = Claimed(member.name, number), (device, member)

    def withdraw(self, device: Device, why: Literal["denied"] | None = None) -> None:
        if device.claim:
            del self.claims[device.claim.number]
        device.claim, device.parted = None, why
        device.tell()

    def answer_claim(self, number: str, allow: bool) -> Member:
        if number not in self.claims:
            raise stale()
        device, member = self.claims[number]
        if allow:
            self._journal.put_member(member.id, member.name, device.key_hash, time.time())
            old, member.device, device.member = member.device, device, member
            device.sit(old.table, old.curtain.seat)
            self._part(old, "moved")
        self.withdraw(device, None if allow else "denied")
        return member


def clean_name(text: str) -> str:
    """Without what could hide a name, or turn the text around it."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    kept = (c for c in spaced if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    name = " ".join("".join(c for c in kept if c not in _BLANKS).split())
    if not any(unicodedata.category(c)[0] not in "MZC" or unicodedata.category(c) == "Cn" for c in name):
        raise Refused("room.refused.no-name")
    if len(name) > limits.LONGEST_NAME:
        raise Refused("room.refused.long-name", most=limits.LONGEST_NAME)
    return name


def _folded(name: str) -> str:
    """Names that differ only in case or in invisible ways are the same."""
    return "".join(c for c in unicodedata.normalize("NFKC", name).casefold() if c not in _JOINERS + "\ufe0f")
