"""The opponents' manners, their reading of a round, and the amounts that they say."""

import os
import subprocess
import sys
from statistics import mean

import pytest

import modernart_widget as ma
from modernart_widget.bots.characters import amounts, reading
from modernart_widget.bots.characters.amateur import Amateur, Skill
from modernart_widget.bots.characters.styles import STYLES, arrears, favourite
from modernart_widget.bots.characters.temper import Temper
from modernart_widget.bots.levels import BUILT_IN, LEVELS
from modernart_widget.engine.cards import count_by_artist
from tests.benchmarks.levels import company
from tests.benchmarks.manners import Manners
from tests.bots.scenes import offered, one_card_from_the_end, pass_until, views_of

YOKOS = ["yoko-open-2", "yoko-open-3", "yoko-sealed-2", "yoko-sealed-3", "yoko-fixed-price-2"]


@pytest.fixture(scope="module")
def games():
    bots = company("normal")
    return [
        ma.play_game(bots[seed % 4 :] + bots[: seed % 4], rules="classic", seed=seed) for seed in range(40)
    ]


@pytest.fixture(scope="module")
def manners(games):
    manners = Manners()
    for game in games:
        manners.watch(game)
    return manners


def stands_out(name, measure, by):
    return measure(name) > by * mean(measure(other.title()) for other in STYLES if other.title() != name)


def test_each_manner_shows_in_play(manners):
    assert stands_out("Loyal", manners.backing, 1.4)
    assert stands_out("Hasty", lambda name: manners.share(name, "rounds"), 1.8)
    assert stands_out("Thrifty", manners.asking, 1.1)
    assert stands_out("Thrifty", lambda name: 1 / manners.share(name, "lots"), 1.15)
    assert stands_out(
        "Bold", lambda name: manners.paying(name, "behind") / manners.paying(name, "ahead"), 1.04
    )


def test_no_style_takes_the_lots_or_goes_without(manners):
    assert all(0.6 < manners.share(style.title(), "lots") < 1.5 for style in STYLES)


def test_the_loyal_back_the_artist_they_held_most_of_until_the_round_ends(games):
    backed, outlived_the_cards = {}, 0
    for view in views_of(games[0]):
        most_held = max(view.in_hand, key=view.in_hand.get) if view.hand else None
        assert favourite(view) == backed.setdefault((view.round, view.seat), most_held)
        outlived_the_cards += favourite(view) != most_held
    assert outlived_the_cards


@pytest.mark.parametrize("level", LEVELS)
def test_the_bold_pay_more_than_the_thrifty_only_when_behind(level):
    game = one_card_from_the_end(owner=1)  # seats 0 and 1 own all the paintings
    game.play(0, ma.Offer("lite-metal-open-1"))
    bold, thrifty = (BUILT_IN[f"{level}/{style}"]()._temper.on_lot for style in ("bold", "thrifty"))
    ahead, behind = game.view(0), game.view(2)
    assert (arrears(ahead), arrears(behind)) == (0, 1)
    assert bold(ahead) < thrifty(ahead) and bold(behind) > 1.1 * thrifty(behind)


@pytest.mark.parametrize("level", LEVELS)
def test_a_style_changes_the_limit_at_every_level(level):
    view = offered("yoko-open-1", hands={1: YOKOS}).view(1)
    loyal, thrifty = (BUILT_IN[f"{level}/{style}"]().choose_limit(view) for style in ("loyal", "thrifty"))
    assert loyal > 1.1 * thrifty > 0


def test_the_same_lot_is_worth_more_to_a_hand_that_holds_its_artist():
    game = offered("yoko-open-1", hands={1: YOKOS})
    holder, other = (reading.expected_payout(game.view(seat), 0.3, counts_cards=False) for seat in (1, 2))
    assert holder > other + 3_000


def test_counting_cards_agrees_with_the_views_unseen_cards(games):
    for view in views_of(games[0], every=17):
        counted = reading._unseen(view, list(view.in_hand.values()))
        assert counted == list(count_by_artist(view.unseen).values())


@pytest.mark.parametrize(
    ("standing", "limit", "bids"),
    [
        (0, 44_000, {20_000, 30_000}),
        (12_000, 19_000, {14_000}),
        (21_000, 90_000, {25_000, 65_000}),
        (100_000, 125_000, {110_000}),
        (40_000, 44_000, {41_000}),
        (41_000, 44_000, {None}),
        (44_000, 44_000, {None}),
    ],
)
def test_an_open_bid_goes_to_the_next_round_number_or_now_and_then_jumps(standing, limit, bids):
    made = []
    for seed in range(40):
        game = ma.Game(4, rules=ma.Rules(money=200_000), seed=seed, hands={0: ["yoko-open-1"]})
        game.play(0, ma.Offer("yoko-open-1"))
        if standing:
            game.play(2, ma.Bid(standing))
        made.append(getattr(amounts.bid_aloud(game.view(1), limit, 0), "amount", None))
    assert set(made) == bids
    assert len(bids) == 1 or made.count(max(bids)) < len(made) / 4


def test_once_around_it_says_a_round_sum_within_its_limit_and_just_enough_when_last():
    game = offered("yoko-once-around-1")
    assert [amounts.bid_aloud(game.view(1), limit, 33_000) for limit in (36_000, 34_000)] == [
        ma.Bid(35_000),
        ma.Bid(30_000),
    ]
    game.play(1, ma.Bid(22_000))
    assert amounts.bid_aloud(pass_until(game, 0), 40_000, 40_000) == ma.Bid(23_000)


def test_large_prices_are_round_and_most_large_fists_are_just_over(games):
    moves = [move for game in games for _, move in game._moves()]
    prices = [move.amount for move in moves if isinstance(move, ma.SetPrice) and move.amount > 20_000]
    opened = [event for game in games for event in game.events if isinstance(event, ma.events.FistsOpened)]
    fists = [fist for event in opened for fist in event.bids if fist > 20_000]
    assert mean(price % 5_000 == 0 for price in prices) > 0.8  # the rest are all that it has, or dares
    assert mean(fist % 5_000 in (1_000, 2_000) for fist in fists) > 0.6


@pytest.mark.parametrize("card", ["yoko-open-1", "yoko-once-around-1", "yoko-sealed-1", "yoko-fixed-price-1"])
def test_the_wildest_temper_stays_under_what_the_lot_could_ever_pay(card):
    wild = Amateur(Skill(foresight=0, hand_pull=0, share=3), Temper(STYLES["hasty"]))
    game = offered(card)
    while game.view(None).lot:
        game.play(game.to_act[0], wild.act(game.view(game.to_act[0])))
    assert 25_000 <= next(event.price for event in game.events if isinstance(event, ma.events.Sold)) < 30_000


def test_a_limit_holds_for_the_whole_auction(games):
    limits = {}
    for view in views_of(games[0]):
        if view.auction == "open":
            limits.setdefault((view.lot, view.seat), []).append(BUILT_IN["easy/bold"]().choose_limit(view))
    assert max(map(len, limits.values())) > 2
    assert all(len(set(asked)) == 1 for asked in limits.values())


def test_a_saved_game_goes_on_as_it_would_have(games):
    game, bots = ma.Game.from_dict(games[0]._after(200).to_dict()), company("normal")
    while game.to_act:
        seat = game.to_act[0]
        game.play(seat, bots[seat].act(game.view(seat)))
    assert game.events == games[0].events


def test_another_process_plays_the_same_game(games):
    script = (
        "import modernart_widget as ma; from modernart_widget.bots.levels import BUILT_IN, styles;"
        "bots = [BUILT_IN['normal/' + style]() for style in styles('normal')];"
        "print(ma.play_game(bots, rules='classic', seed=0).balances)"
    )
    env = os.environ | {"PYTHONHASHSEED": "7"}
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, env=env, check=True)
    assert run.stdout == f"{games[0].balances}\n"
