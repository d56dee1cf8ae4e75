"""One host with a client for each seat: none can see, or do, what belongs to another."""

import json
import random
import re

import msgspec
import pytest

import modernart_widget as ma
from modernart_widget.table.autosave import Autosave
from modernart_widget.table.client import TableClient
from modernart_widget.table.host import TableHost
from modernart_widget.table.options import Options
from modernart_widget.table.seats import Start
from modernart_widget.wire import table_intents
from modernart_widget.wire.messages import FromManager, FromSeat
from tests.clock import HandClock
from tests.widget.driver import holding, upto

CARD_ID = re.compile(r"[a-z-]+-(?:open|once-around|sealed|fixed-price|double)-\d")
PLAYER_ONLY = {"hide": {}, "typing": {}, "hint": {"show": True}}
OF_A_SEAT = {
    "move": {"verb": "bid", "amount": 5_000},
    "order": {"limit": 0},
    "hammer": {"amount": 5_000},
    "curtain": {"action": "peek"},
    "review": {},
}
MANAGER_ONLY = {
    "pace": {"seconds": 0},
    "countdown": {"seconds": 1},
    "switch": {"name": "openHands", "on": True},
    "undo": {"seat": 0},
    "reseat": {"seat": 0, "player": "Dealer"},
    "fault": {"action": "view"},
    "keep-edition": {},
    "dismiss-notice": {},
    "leave": {"choice": "discard"},
    "later": {"file": "game-1.json", "take": True},
    "files": {},
    "save": {"name": "game"},
    "open": {"name": "game"},
    "new-game": {
        "seats": [{"name": n} for n in "ABC"],
        "rules": {"edition": "blitz", "rounds": 1, "money": 1000},
    },
    "again": {},
    "look-back": {"at": 0},
    "show": {"replay": True},
    "go": {"at": 0},
    "run": {"running": True},
    "eyes": {"openHands": True},
    "play-on": {},
}


class Phone:
    """A client behind a transport that carries JSON, and keeps all that it was sent."""

    def __init__(self, host, *seats, manages=False):
        self.host, self.client, self.sent = host, TableClient(seats, manages), []
        host.connect(self.client, self.draw)
        self.send("sight", visible=True)

    def draw(self):
        self.snapshot = json.loads(msgspec.json.encode(self.host.snapshot(self.client)))
        self.sent.append(json.dumps(self.snapshot))

    @property
    def board(self):
        return self.snapshot["board"]

    def send(self, type, **fields):
        """Returns the key of the refusal, if there is one."""
        reply = self.host.answer(self.client, {"type": type, "id": "1", **fields})
        self.sent.append(msgspec.json.encode(reply).decode())
        return reply and reply.refused and reply.refused.key

    def say(self, type, **fields):
        (person,) = self.snapshot["people"]
        return self.send(type, seat=person["seat"], token=person["token"], **fields)

    def play(self, move):
        details = (
            {"card": move.card.id} if hasattr(move, "card") else {"amount": getattr(move, "amount", None)}
        )
        verb = ma.engine.moves.VERBS[type(move)]
        assert self.say("move", verb=verb, answers=self.host.public_view().high_bid, **details) is None


def table(game, *bots, autosave=None, **options):
    """A host and its three phones. The bots take the seats after theirs."""
    start = Start(game, [None, None, None, *bots])
    host = TableHost(HandClock(), Options(**options), autosave and Autosave(autosave, start, True))
    host.begin(start)
    return host, [Phone(host, seat) for seat in range(3)]


def offered(card, seats=3):
    game = holding(card, players=["Ada", "Ben", "Cleo", "Bot"][:seats])
    game.play(0, ma.Offer(card))
    return game


def state(host):
    """All that a refused intent must leave alone."""
    snapshots = [host.snapshot(client) for client in host.clients]
    return host.live.game, host.live.game.to_dict(), host.options.trait_values(), snapshots


def play_until(host, phones, done):
    while not done():
        game = host.live.game
        seat = game.to_act[0]
        phones[seat].play(ma.bots.Dealer().act(game.view(seat)))


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_in_a_whole_game_no_client_is_sent_a_card_money_or_token_of_another():
    game, rng = ma.Game(3, rules=ma.Rules(mystery_hand=True), seed=4), random.Random(1)
    host, phones = table(game, open_hands=True, _counting=True)
    projector, manager = Phone(host), Phone(host, manages=True)
    while not game.over:
        assert [len(seat["hand"]) for seat in manager.board["seats"]] == list(map(len, game.hands))
        for seat, phone in (*enumerate(phones), (None, projector)):
            cards = set(CARD_ID.findall("".join(phone.sent) + repr(host.past_log())))
            assert not cards & {card.id for card in game.view(seat).unseen}
            assert [held["card"] for held in phone.board["hand"]] == [
                c.id for c in sorted(game.view(seat).hand)
            ]
            own = [] if seat is None else [seat]
            assert [at for at, shown in enumerate(phone.board["seats"]) if shown["money"] is not None] == own
            assert [person["seat"] for person in phone.snapshot["people"]] == own
            phone.sent.clear()
        seat = rng.choice(game.to_act)
        phones[seat].play(ma.bots.Dealer().act(game.view(seat)))
    assert len(game.sales()) > 20


def sent_to_the_others(card, act):
    """What the other phones and a projector get while Ben does something."""
    host, (ada, ben, cleo) = table(offered(card))
    others = [ada, cleo, Phone(host)]
    assert act(ben) is None
    return re.sub(r'("epoch": |"token": ")\d+', "", "".join(phone.sent[-1] for phone in others)), ben.sent[-2]


@pytest.mark.parametrize(
    ("card", "one", "other"),
    [
        (
            "yoko-sealed-1",
            {"type": "move", "verb": "bid", "amount": 37_000},
            {"type": "move", "verb": "pass"},
        ),
        ("yoko-open-1", {"type": "order", "limit": 37_000}, {"type": "order", "limit": 5_000}),
        ("yoko-open-1", {"type": "hint", "show": True}, {"type": "hint", "show": False}),
        ("yoko-open-1", {"type": "guide", "on": True}, {"type": "guide", "on": False}),
        ("yoko-open-1", {"type": "language", "language": "de"}, {"type": "language"}),
    ],
)
def test_a_fist_a_limit_a_hint_the_guide_and_the_language_show_on_one_client_only(card, one, other):
    (others, own), (others_then, own_then) = (
        sent_to_the_others(card, lambda ben, fields=fields: ben.say(**fields)) for fields in (one, other)
    )
    assert others == others_then
    assert re.sub(r'("epoch": |"token": ")\d+', "", own) != re.sub(r'("epoch": |"token": ")\d+', "", own_then)


def test_these_tests_know_every_intent_that_not_everyone_may_send():
    def kinds(sender):
        return {name for name, kind in table_intents.BY_TYPE.items() if issubclass(kind, sender)}

    assert (kinds(FromManager), kinds(FromSeat)) == (set(MANAGER_ONLY), set(OF_A_SEAT))
    open_to_all = set(table_intents.BY_TYPE) - {*MANAGER_ONLY, *OF_A_SEAT, *PLAYER_ONLY}
    assert open_to_all == {"sight", "language", "dismiss-error", "dismiss", "guide", "explained"}


@pytest.mark.parametrize("kind", OF_A_SEAT)
def test_nobody_acts_for_another_seat_even_with_its_token(kind):
    host, (ada, ben, cleo) = table(offered("yoko-open-1"))
    others = [ada, cleo, Phone(host), Phone(host, manages=True)]
    fields = {"seat": 1, "token": ben.snapshot["people"][0]["token"], **OF_A_SEAT[kind]}
    before = state(host)
    assert [phone.send(kind, **fields) for phone in others] == ["refused.not-yours"] * 4
    assert state(host) == before
    assert ben.send(kind, **fields) == ("refused.stale" if kind == "review" else None)


@pytest.mark.parametrize("kind", MANAGER_ONLY)
def test_only_a_manager_manages_and_a_message_cannot_make_one(kind, tmp_path):
    host, phones = table(offered("yoko-open-1"))
    fields = {"epoch": host.live.epoch, "manages": True, **MANAGER_ONLY[kind]}
    before = state(host)
    assert [phone.send(kind, **fields) for phone in phones] == ["refused.not-yours"] * 3
    assert (state(host), list(tmp_path.iterdir())) == (before, [])
    assert Phone(host, manages=True).send(kind, **fields) != "refused.not-yours"


@pytest.mark.parametrize("kind", PLAYER_ONLY)
def test_a_projector_does_not_play(kind):
    host, (ada, *_) = table(offered("yoko-open-1"))
    assert [phone.send(kind, **PLAYER_ONLY[kind]) for phone in (Phone(host), ada)] == [
        "refused.not-yours",
        None,
    ]


def test_the_hammer_passes_only_for_the_clients_own_seats():
    host, (_, ben, _) = table(offered("yoko-open-1"))
    assert ben.say("hammer", amount=5_000) is None
    assert set(host.live.game.to_act) == {0, 2}


def test_a_seat_that_went_to_a_bot_is_no_longer_its_clients():
    host, (_, ben, _) = table(offered("yoko-open-1"))
    Phone(host, manages=True).send("reseat", seat=1, player="Dealer")
    assert (ben.board["hand"], ben.snapshot["people"]) == ([], [])
    assert ben.send("move", seat=1, token=host.live.token(1), verb="bid", amount=1_000) == "refused.stale"


def test_a_bots_fault_its_prints_and_the_names_of_files_go_to_the_manager_only(tmp_path):
    def broken(view):
        print("my hand is", view.hand)
        return 1 / 0

    (tmp_path / "diary").touch()
    bot = ma.bots.seating.as_bot(broken)
    host, phones = table(offered("yoko-sealed-1", seats=4), bot, autosave="diary/secret.json", pace=0)
    manager = Phone(host, manages=True)
    manager.send("fault", action="view")
    for secret in ("ZeroDivisionError", "my hand is", "secret.json", host.live.game.hands[3][0].id):
        assert secret in manager.sent[-2]
        assert not any(secret in message for phone in phones for message in phone.sent)


def test_a_managers_replay_shows_the_others_no_cards():
    host, phones = table(offered("yoko-open-1"))
    manager = Phone(host, manages=True)
    host.look_back(host.live.game, 0, seat=1)
    manager.send("eyes", seat=1, openHands=True)
    assert len(set(CARD_ID.findall(manager.sent[-2]))) == 24
    assert [CARD_ID.findall(phone.sent[-1]) for phone in phones] == [[], [], []]


def test_each_player_dismisses_the_settlement_and_the_bots_wait_for_all_of_them():
    game = ma.Game(4, seed=1)
    host, phones = table(game, upto(0), pace=0, countdown=None)
    projector = Phone(host)
    play_until(host, phones, lambda: game.round == 2)
    phones[0].send("dismiss", round=1)
    assert [bool(phone.snapshot["settlement"]) for phone in (*phones, projector)] == [False, True, True, True]
    if game.to_act != (3,):
        play_until(host, phones, lambda: 3 in game.to_act)
    phones[1].send("dismiss", round=1)
    assert 3 in game.to_act
    phones[2].send("dismiss", round=1)
    assert (3 in game.to_act, projector.snapshot["settlement"]) == (False, None)


def test_timers_run_while_any_client_is_in_sight_and_a_client_that_left_hears_no_more():
    host, (ada, ben, cleo) = table(offered("yoko-open-1", seats=4), upto(9_000))
    ada.send("sight", visible=False)
    host.disconnect(ben.client)
    heard = len(ben.sent)
    assert (host.clock.timers, ada.snapshot["watched"], cleo.snapshot["watched"]) == (1, False, True)
    host.disconnect(cleo.client)
    assert (host.clock.timers, len(ben.sent)) == (0, heard)
