"""What a client may ask of the lecture view."""

from modernart_widget.wire.messages import FromManager, Text, by_type


class Choose(FromManager):
    group: Text


class Reveal(FromManager):
    on: bool


class Names(FromManager):
    on: bool


class Match(FromManager):
    on: bool


class SetAside(FromManager):
    dot: Text
    on: bool


class Refresh(FromManager):
    pass


BY_TYPE = by_type(globals())
