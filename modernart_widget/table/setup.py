"""The game that a table starts with: from a cell's arguments, the set-up screen, or a replay's position."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import asdict

from modernart_widget._causes import because, cause_of
from modernart_widget._spelling import brief
from modernart_widget.bots.seating import BotLike, as_bot
from modernart_widget.engine.game import Game
from modernart_widget.engine.players import seat_names
from modernart_widget.engine.rules import FEWEST_SEATS, MOST_SEATS, Rules
from modernart_widget.table.handlers import at_most, built_in
from modernart_widget.table.seats import (
    GALLERIES,
    Occupant,
    Seating,
    Start,
    saved_keys,
    saved_seats,
    saved_start,
    stand_in,
    usual_company,
)
from modernart_widget.table.state import for_another_screen, saved_state
from modernart_widget.wire.messages import Refused
from modernart_widget.wire.table_intents import NewGame

Players = Iterable[str | BotLike]

YOU = "You"


def deal(players: Players | None, rules: Rules | str | None, seed: int | None) -> Start:
    rules = "blitz" if rules is None else rules
    if players is None:
        seats = FEWEST_SEATS if isinstance(rules, Rules) and rules.mystery_hand else MOST_SEATS
        names, occupants = [YOU, *GALLERIES][:seats], usual_company(seats)
    else:
        names, occupants = _read_players(players)
    return Start(Game(names, rules=rules, seed=seed), occupants)


def carry_on(players: Players | None, game: Game, rules: object, seed: object) -> Start:
    """The game keeps its names, unless it was given none."""
    if not isinstance(game, Game):
        raise TypeError(f"game must be a Game, such as ma.Game.load('game.json'), not {brief(game)}.")
    if rules is not None or seed is not None:
        raise ValueError("game= already has its rules and its deal, so it cannot go with rules= or seed=.")
    saved = saved_state(game)
    state = for_another_screen(saved) if "at" in saved else None  # only a game just as a table saved it
    if players is None:
        if seating := Seating.in_use(game):
            return Start(game, list(seating.occupants))
        start = saved_start(game)._replace(state=state)
        return start if saved_keys(game) else start._replace(stand_ins=())  # nobody has played those seats
    names, occupants = _read_players(players)
    if len(names) != len(game.players):
        raise ValueError(f"This game has {len(game.players)} seats, but there are {len(names)} players.")
    if game.players == seat_names(len(names), game.rules):
        game._rename(names)
    return Start(game, occupants, state=state)


def _read_players(players: Players) -> tuple[list[str], list[Occupant]]:
    if isinstance(players, Game):
        raise TypeError("To play on in a game, write ma.ModernArt(game=game).")
    if isinstance(players, Mapping):  # it would seat a person for each key
        raise TypeError(
            'players must be a list, not a dict. Pick from it: ["You", bots["Ada"], bots["Ben"]].'
        )
    if isinstance(players, str) or not isinstance(players, Iterable):
        raise TypeError(
            "players must be a list with a name for each person and a bot for each other seat, such as "
            f'["Ada", ma.bots.Dealer(), ma.bots.Dealer()], not {brief(players)}.'
        )
    entries = [player if isinstance(player, str) else as_bot(player) for player in players]
    names = [entry if isinstance(entry, str) else entry.name for entry in entries]
    return names, [None if isinstance(entry, str) else entry for entry in entries]


def from_screen(intent: NewGame, seated: Sequence[Occupant]) -> Start:
    names = [seat.name.strip() for seat in intent.seats]
    if not all(names):
        raise Refused("refused.no-name")
    try:
        game = Game(names, rules=Rules(**asdict(intent.rules)))
    except ValueError as error:
        raise Refused("refused.setup", cause_of(error, because("rules", str(error)))) from None
    occupants = [
        built_in(seat.player) if seat.keep is None else seated[at_most(len(seated) - 1, seat.keep)]
        for seat in intent.seats
    ]
    return Start(game, occupants)


def from_file(game: Game, playing: Game, seated: Sequence[Occupant]) -> Start:
    """A user's bot comes back if it sits in the same seat of a game between the same players."""
    start = saved_start(game, seated if game.players == playing.players else ())
    return start._replace(state=for_another_screen(saved_state(game)))


def from_position(game: Game, watched: int | None, chosen: Mapping[int, Occupant]) -> Start:
    """A person plays the seat that was being watched. If none was, the game's own people play."""
    start = saved_seats(game).with_seats(chosen)
    people = [seat for seat, occupant in enumerate(start.occupants) if occupant is None]
    if watched is None:
        free = [seat for seat in (*game.to_act, *range(len(game.players))) if seat not in chosen]
        return start if people else start.with_seats(dict.fromkeys(free[:1]))
    absent = [seat for seat in people if seat != watched and seat not in chosen]
    start = start.with_seats({watched: None} | {seat: stand_in(seat) for seat in absent})
    return start._replace(stand_ins=sorted([*start.stand_ins, *absent]))
