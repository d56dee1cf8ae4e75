import json
from pathlib import Path

import pytest

import modernart_widget as ma
from modernart_widget.engine.record import decode_move

FOLDER = Path(__file__).parents[1] / "cases"
CASES = [
    json.loads(line) for path in sorted(FOLDER.glob("*.jsonl")) for line in path.read_text().splitlines()
]


def facts(game):
    return {
        "balances": list(game.balances),
        "to_act": sorted(game.to_act),
        "round": game.round,
        "tableau": [list(row.values()) for row in game.tableau],
        "played": list(game.played.values()),
        "gallery_sizes": [len(gallery) for gallery in game.galleries],
        "hand_sizes": [len(hand) for hand in game.hands],
        "over": game.over,
        "winners": list(game.winners),
    }


def test_every_case_is_found():
    assert len(CASES) == 52


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_case(case):
    game = ma.Game.from_dict(case["record"])
    before = facts(game)
    assert {key: before[key] for key in case["expect"]} == case["expect"]
    for entry in case["refuse"]:
        seat, move = decode_move(entry)
        assert move not in game.legal_moves(seat)
        with pytest.raises(ma.IllegalMove):
            game.play(seat, move)
    assert facts(game) == before
    assert game.to_dict()["moves"] == case["record"]["moves"]
