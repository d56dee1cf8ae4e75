"""Expert against other bots, on deals that were never used for tuning.

python -m tests.benchmarks.strength [frozen] [families] [strangers] [options] [exploits] [--games N]
"""

import argparse
import re
import sys
from typing import NamedTuple

import modernart_widget as ma
from modernart_widget.bots import Cautious, Dealer, Expert
from tests.benchmarks import strangers
from tests.benchmarks.baseline import Baseline
from tests.benchmarks.frozen import FrozenExpert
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


def frozen():
    yield Match("the frozen Expert", Expert(), FrozenExpert(), 0.35)


def families():
    """Bots of the kinds that Expert trains against. It must do no worse than the frozen Expert did."""
    yield Match("baseline", Expert(), Baseline(), 0.69)
    yield Match("Dealer", Expert(), Dealer(), 0.83)
    for share, least in {0.4: 1, 0.6: 0.985, 0.8: 0.95, 1.0: 0.98, 1.3: 0.99}.items():
        yield Match(f"{share} of lot_value", Expert(), paying(share), least)
    yield Match("baseline, three players", Expert(), Baseline(), 0.78, seats=3)
    yield Match("baseline, five players", Expert(), Baseline(), 0.61, seats=5)
    yield Match("baseline, blitz", Expert(), Baseline(), 0.61, rules="blitz")


def against_strangers():
    """The same goes for these, where the frozen Expert has a figure."""
    yield Match("a plain sampler", Expert(), strangers.Plain())
    yield Match("Theorist", Expert(), strangers.Theorist(), 0.78)
    yield Match("a sampler that pays 0.78", Expert(), Baseline(0.78), 0.92)
    yield Match("Follower", Expert(), strangers.Follower(), 0.98)
    yield Match("Spoiler", Expert(), strangers.Spoiler(), 0.79)
    yield Match("baseline, Dealer and Cautious", Expert(), [Baseline(), Dealer(), Cautious()], 0.92)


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
    yield Match("Dealer, one round", Expert(), Dealer(), 0.5, rules=ma.Rules("classic", rounds=1))
    chosen = [{"auction": kind} for kind in ("fixed-price", "open", "once-around", "sealed")]
    chosen += [{"rounds": 2}, {"rounds": 3}, {"money": 10_000}, {"money": 1_000_000}, {"split_double": True}]
    for option in chosen:
        yield Match(f"Dealer, {option}", Expert(), Dealer(), 0.6, rules=ma.Rules("classic", **option))
    yield Match("Dealer, blitz", Expert(), Dealer(), 0.6, rules="blitz")
    mystery = ma.Rules("classic", mystery_hand=True)
    yield Match("Dealer, three with the mystery hand", Expert(), Dealer(), 0.6, seats=3, rules=mystery)


GROUPS = {
    "frozen": frozen,
    "families": families,
    "strangers": against_strangers,
    "options": options,
    "exploits": exploits,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", default=["frozen"], help=", ".join(GROUPS))
    parser.add_argument("--games", type=int, default=1_000, help="for each match, rounded up to whole deals")
    parser.add_argument("--deals", type=int, default=FRESH_DEALS, help="the first deal's seed")
    parser.add_argument("--only", default="", help="the matches whose title has this pattern")
    asked = parser.parse_args()
    if unknown := set(asked.groups) - set(GROUPS):
        parser.error(f"no such group: {', '.join(unknown)}")
    missed = False
    for match in (match for group in asked.groups for match in GROUPS[group]()):
        if not re.search(asked.only, match.title):
            continue
        games = -(-asked.games // match.seats) * match.seats
        result = win_share(
            match.bot, match.rivals, games=games, seats=match.seats, rules=match.rules, deals=asked.deals
        )
        met = result.wins / games >= match.least
        missed |= not met
        target = f"  (at least {match.least:.1%})" if match.least else ""
        print(f"{match.title:55} {result}{target}{'' if met else '  MISSED'}", flush=True)
    return missed


if __name__ == "__main__":
    sys.exit(main())
