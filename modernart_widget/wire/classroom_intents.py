"""What a client may ask of an experiment."""

from modernart_widget.wire.messages import Amount, FromPlayer, Text, Whole, by_type


class FromStudent(FromPlayer):
    """The `token` changes with the phase, so that a second click or a second view answers nothing."""

    token: Whole


class Name(FromStudent):
    name: Text


class Next(FromStudent):
    pass


class Back(FromStudent):
    pass


class Bid(FromStudent):
    """At a posted price it needs no `amount`."""

    amount: Amount | None = None


class Pass(FromStudent):
    pass


class Run(FromStudent):
    """Start the price clock. With an `amount`, the host stops it there for the student."""

    amount: Amount | None = None


class Pause(FromStudent):
    pass


class Seen(FromStudent):
    tick: Whole
    stopped: bool = False


class Stop(FromStudent):
    tick: Whole


class Download(FromPlayer):
    pass


class DismissNotice(FromPlayer):
    pass


BY_TYPE = by_type(globals())
