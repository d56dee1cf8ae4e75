"""What a match has come to, as games and DataFrames."""

from typing import TYPE_CHECKING, Any, NamedTuple

from modernart_widget.engine.game import Game
from modernart_widget.wire.room_snapshots import Placing

if TYPE_CHECKING:
    from pandas import DataFrame

_STANDINGS = {
    "player": "str",
    "table": "int64",
    "seat": "int64",
    "bot": "bool",
    "money": "int64",
    "place": "Int64",
    "peers": "Int64",
    "lead": "Int64",
    "missed": "int64",
}


class Results(NamedTuple):
    """By table: the saved game, and how many moves were made for each seat's person."""

    records: list[dict[str, Any]]
    made_for: list[list[int]]
    placings: list[Placing]

    def games(self) -> tuple[Game, ...]:
        return tuple(map(Game.from_dict, self.records))

    def standings(self) -> "DataFrame":
        from modernart_widget.analysis.export import GameFrame

        placed = {(row.table, row.seat): (row.place, row.peers, row.lead) for row in self.placings}
        rows = [
            (
                *(name, table, seat, record["table"]["seats"][seat] is not None, game.balances[seat]),
                *placed.get((table, seat), (None, None, None)),
                made_for[seat],
            )
            for table, (game, record, made_for) in enumerate(
                zip(self.games(), self.records, self.made_for, strict=True), 1
            )
            for seat, name in enumerate(game.players)
        ]
        frame = GameFrame(rows, columns=list(_STANDINGS)).astype(_STANDINGS)
        return frame.sort_values(["lead", "money"], ascending=False, ignore_index=True)

    def sales(self) -> "DataFrame":
        import pandas as pd

        games = self.games()
        names = pd.CategoricalDtype(list(dict.fromkeys(name for game in games for name in game.players)))
        frames = [game.sales().astype({"auctioneer": names, "buyer": names}) for game in games or [Game(3)]]
        for table, frame in enumerate(frames, 1):
            frame.insert(0, "table", table)
        return pd.concat(frames, ignore_index=True)
