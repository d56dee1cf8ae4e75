"""Expert and the levels against other bots, on deals that were never used for tuning.

python -m tests.benchmarks.strength [targets] [strangers] [exploits] [options] [levels] [--games N]
"""

import argparse
import sys
from typing import NamedTuple

import modernart_widget as ma
from modernart_widget.bots import Cautious, Dealer, Expert, Random
from modernart_widget.bots.levels import BUILT_IN, LEVELS, styles
from tests.benchmarks import strangers
from tests.benchmarks.baseline import Baseline
from tests.benchmarks.matches import FRESH_DEALS, win_share


class Match(NamedTuple):
    title: str
    bot: object
    rivals: object
    least: float = 0
    seats: int = 4
    rules: object = "classic"


def paying(share):
    return lambda view: share * view.lot_value


def targets():
    yield Match("baseline", Expert(), Baseline(), 0.65)
    yield Match("Dealer", Expert(), Dealer(), 0.8)
    for share, least in {0.4: 0.95, 0.6: 0.95, 0.8: 0.85, 1.0: 0.85, 1.3: 0.85}.items():
        yield Match(f"{share} of lot_value", Expert(), paying(share), least)
    yield Match("baseline, three players", Expert(), Baseline(), 2 / 3, seats=3)
    yield Match("baseline, five players", Expert(), Baseline(), 2 / 5, seats=5)
    yield Match("baseline, blitz", Expert(), Baseline(), 2 / 4, rules="blitz")


def against_strangers():
    for rival in (strangers.Follower(), strangers.Spoiler(), strangers.Theorist(), Random()):
        yield Match(rival.name, Expert(), rival)
    yield Match("a sampler that pays 0.78", Expert(), Baseline(0.78))
    yield Match("baseline, Dealer and Cautious", Expert(), [Baseline(), Dealer(), Cautious()])


def exploits():
    """Here the other bot is the lone one: above 25%, it would have found a way to beat Expert."""
    rivals = {
        "timid early, keen late": strangers.TwoFaced(0.6, 1.1),
        "keen early, timid late": strangers.TwoFaced(1.15, 0.75),
        "timid aloud, keen in secret": strangers.Sniper(),
        "high prices and shill bids": strangers.Gouger(),
        "a sampler tuned against Expert": strangers.Tuned(),
        "Expert paying 0.85 as much": strangers.Scaled(0.85),
        "Expert paying 1.1 as much": strangers.Scaled(1.1),
    }
    for title, rival in rivals.items():
        yield Match(f"{title}, against three Experts", rival, Expert())


def options():
    chosen = [{"split_double": True}, {"rounds": 1}, {"money": 10_000}, {"money": 1_000_000}]
    chosen += [{"auction": kind} for kind in ("open", "once-around", "sealed", "fixed-price")]
    for option in chosen:
        yield Match(f"Dealer, {option}", Expert(), Dealer(), rules=ma.Rules("classic", **option))
    mystery = ma.Rules("classic", mystery_hand=True)
    yield Match("Dealer, three with the mystery hand", Expert(), Dealer(), seats=3, rules=mystery)


def levels():
    def table(level):
        return [BUILT_IN[f"{level}/{style}"]() for style in styles(level)[:3]]

    for level, below in zip(LEVELS[1:], LEVELS, strict=False):
        yield Match(f"{level} against {below}", BUILT_IN[f"{level}/hasty"](), table(below), 0.5)
    for level in LEVELS:
        yield Match(f"a beginner against {level}", strangers.Beginner(), table(level))


GROUPS = {
    "targets": targets,
    "strangers": against_strangers,
    "exploits": exploits,
    "options": options,
    "levels": levels,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", default=["targets"], help=", ".join(GROUPS))
    parser.add_argument("--games", type=int, default=1_000, help="for each match, rounded up to whole deals")
    parser.add_argument("--deals", type=int, default=FRESH_DEALS, help="the first deal's seed")
    asked = parser.parse_args()
    if unknown := set(asked.groups) - set(GROUPS):
        parser.error(f"no such group: {', '.join(unknown)}")
    missed = False
    for match in (match for group in asked.groups for match in GROUPS[group]()):
        games = -(-asked.games // match.seats) * match.seats
        result = win_share(
            match.bot, match.rivals, games=games, seats=match.seats, rules=match.rules, deals=asked.deals
        )
        met = result.wins / games >= match.least
        missed |= not met
        target = f"  (at least {match.least:.0%})" if match.least else ""
        print(f"{match.title:55} {result}{target}{'' if met else '  MISSED'}", flush=True)
    return missed


if __name__ == "__main__":
    sys.exit(main())
