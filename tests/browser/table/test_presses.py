"""No press is taken for a move that the player did not mean, and none that they meant is held up."""

import time

import pytest
from playwright.sync_api import expect

from tests.browser.experiments import Student
from tests.browser.hands import Enter, Finger, Mouse, Shortcut, Space
from tests.browser.player import replace_table, value

HANDS = pytest.mark.parametrize("kind", [Mouse, Finger, Enter, Shortcut])
GAPS = [0.1, 0.25, 0.44, 0.6]
PACES = [0, 0.35, 0.8, 1.6]
OWN_MOVES = "[move[1:] for move in table.game.to_dict()['moves'] if move[0] == 0][1:]"
EXPERIMENT = "ma.Experiment({!r}, name='Ada', robots=lambda value: 15 + 0 * value, seconds=600, save_to=None)"


def auction(limit=50_000, card="yoko-open-1", pace=3600, bid=1_000):
    """Ada has offered a card, and Ben has bid. His next card is another open auction."""
    players = f"['Ada', Raiser({limit}), upto(0)]"
    return f"ma.ModernArt({players}, game=bid_on({card!r}, {bid}), pace={pace}, countdown=None)"


BOTS = """
class Raiser(InOrder):
    def __init__(self, limit):
        super().__init__("Ben")
        self.limit = limit

    def act(self, view):
        raises = view.decision == "bid" and view.high_bid < self.limit
        return ma.Bid(view.high_bid + 1_000) if raises else super().act(view)

def bid_on(card, amount):
    game = ma.Game(NAMES[:3], hands=[[card], ["krypto-open-1"]], seed=1)
    if amount:
        game.play(0, ma.Offer(card))
        game.play(1, ma.Bid(amount))
        game.play(2, ma.Pass())
    return game
"""


@pytest.fixture
def seat(plain):
    """Gives a new table in one page, and the player at it."""
    notebook = plain([""], has_touch=True)

    def seat(code):
        return notebook, replace_table(notebook, code, before=BOTS)

    return seat


def press_again(notebook, hand, first, state, widget="table"):
    """Press once more after each of the gaps, while the widget's time goes on. Returns `state` after each."""
    seen = []
    for before, gap in zip([0, *GAPS], GAPS, strict=False):
        notebook.py(f"{widget}._clock.advance({gap - before})")
        hand.press(first + gap)
        seen.append(value(notebook, state))
    return seen


@HANDS
def test_a_double_press_makes_one_bid_and_one_pass_at_every_pace(seat, kind):
    for pace in PACES:
        for button, move in (("bid", ["bid", 2_000]), ("pass", ["pass"])):
            notebook, player = seat(auction(pace=pace))
            hand = kind(player.page).aim(player.button(button))
            assert press_again(notebook, hand, hand.press(), OWN_MOVES) == [[move]] * len(GAPS), (
                pace,
                button,
            )


@HANDS
def test_a_double_press_does_not_take_an_order_back(seat, kind):
    orders = "[table._host.live.orders.limits.get(0), table.view.lot[0].id]"
    for button, limit in (("proxy", 30_000), ("out", 0)):
        notebook, player = seat(auction())
        notebook.py("table.game.play(0, ma.Bid(2_000))")
        player.type_amount("30")
        hand = kind(player.page).aim(player.button(button))
        assert press_again(notebook, hand, hand.press(), orders) == [[limit, "yoko-open-1"]] * len(GAPS)


@pytest.mark.parametrize("kind", [Mouse, Finger])
def test_a_double_click_on_offer_presses_nothing_that_takes_its_place(seat, kind):
    state = "[table.move_count, table._host.live.orders.limits]"
    for card, button, amount in (("yoko-open-1", "out", "1,000"), ("yoko-fixed-price-1", "more-10", "")):
        notebook, player = seat(auction(card=card, bid=0))
        player.play_card(card)
        below = player.button(button).bounding_box()
        notebook, player = seat(auction(card=card, bid=0))
        player.pick(card)
        hand = kind(player.page).aim(player.button("play-card"))
        hand.spot = {"x": below["x"] + below["width"] / 2, "y": below["y"] + below["height"] / 2}
        first = hand.press()
        player.button(button).wait_for()
        assert press_again(notebook, hand, first, state) == [[1, {}]] * len(GAPS)
        expect(player("input[name=amount]")).to_have_value(amount)
    hand.press(time.time() + 1)
    expect(player("input[name=amount]")).to_have_value("10,000")


@pytest.mark.parametrize("kind", [Enter, Space])
def test_a_key_pressed_twice_or_held_does_not_lift_the_next_curtain(seat, kind):
    notebook, player = seat("ma.ModernArt(NAMES[:3], game=holding('yoko-sealed-1'))")
    player.answer("lift")
    player.play_card("yoko-sealed-1")
    player.type_amount("12")
    hand = kind(player.page).aim(player("input[name=amount]") if kind is Enter else player.button("bid"))
    first = hand.press()
    expect(player("[data-name=lift]")).to_be_focused()
    assert press_again(notebook, hand, first, "[table.view.seat, table.move_count]") == [[None, 2]] * len(
        GAPS
    )
    for later in range(1, 4):
        hand.down(time.time() + later, held=True)
    assert value(notebook, "table.view.seat") is None
    hand.up(time.time() + 4)
    hand.press(time.time() + 5)
    expect(player(".hand")).to_be_visible()


def test_a_held_shortcut_answers_one_question_and_steps_on(seat):
    notebook, player = seat(auction(pace=0))
    for button, state, expected in (("more-1", "0", 0), ("pass", OWN_MOVES, [["pass"]])):
        hand = Shortcut(player.page).aim(player.button(button))
        for second in range(4):
            hand.down(time.time() + second, held=second > 0)
            assert value(notebook, state) == expected
        hand.up(time.time() + 4)
        if button == "more-1":
            expect(player.button("bid")).to_have_text("Bid 6,000")


@HANDS
@pytest.mark.parametrize("format", ["dutch", "english"])
def test_a_double_press_on_start_does_not_stop_the_clock(plain, kind, format):
    notebook = plain([f"import modernart_widget as ma\ne = {EXPERIMENT.format(format)}\ne"], has_touch=True)
    notebook.run_all()
    student = Student(notebook)
    student.go_on("bid")
    if format == "dutch":
        student.type_amount(19)
    hand = kind(student.page).aim(student.button("run"))
    first = hand.press()
    student.until_clock("running")
    state = "[e._snapshot['sale']['clock']['state'] == 'stopped', len(e.results)]"
    assert press_again(notebook, hand, first, state, "e") == [[False, 0]] * len(GAPS)
    if format == "dutch":  # with a limit set, no later Enter buys either
        expect(student.button("stop")).not_to_be_focused()


def bot_bids(notebook, player, amount):
    """Returns when the page drew it, as a `time.time()`."""
    player.button("bid").evaluate(
        """button => new MutationObserver(() => window.drawn = Date.now() / 1000)
            .observe(button, {subtree: true, characterData: true, childList: true})"""
    )
    notebook.py(f"table.game.play(2, ma.Bid({amount}))")
    return player.page.evaluate("drawn")


@HANDS
def test_an_amount_that_changed_under_the_finger_is_not_sent_until_it_could_be_read(seat, kind):
    notebook, player = seat(auction())
    notebook.py("table.game.play(0, ma.Bid(2_000)); table.game.play(1, ma.Bid(3_000))")
    hand = kind(player.page).aim(player.button("bid"))
    changed = bot_bids(notebook, player, 40_000)
    assert press_again(notebook, hand, changed, OWN_MOVES) == [[["bid", 2_000]]] * len(GAPS)
    expect(player(".problem:not(.bad)")).to_have_text("A new bid came in first: 40,000 stands.")
    hand.press(changed + 0.8)
    assert value(notebook, OWN_MOVES) == [["bid", 2_000], ["bid", 41_000]]


def test_a_button_that_changes_while_it_is_held_down_is_not_pressed(seat):
    notebook, player = seat(auction())
    notebook.py("table.game.play(0, ma.Bid(2_000)); table.game.play(1, ma.Bid(3_000))")
    for kind, amount in ((Mouse, 20_000), (Space, 30_000)):
        hand = kind(player.page).aim(player.button("bid"))
        hand.down(time.time())
        hand.up(bot_bids(notebook, player, amount) + 2)
        notebook.py(f"table.game.play(1, ma.Bid({amount + 1_000}))")
    assert value(notebook, OWN_MOVES) == [["bid", 2_000]]


@HANDS
def test_a_pass_that_the_countdown_beat_does_not_answer_the_next_lot(seat, kind):
    notebook, player = seat(auction(limit=1_000, pace=0))
    hand = kind(player.page).aim(player.button("pass"))
    started = time.time()
    notebook.py("live = table._host.live\nwith table._host.changing(): live.pass_for([0], decided=True)")
    assert value(notebook, "[table.view.lot[0].id, table.view.decision]") == ["krypto-open-1", "bid"]
    assert press_again(notebook, hand, started, OWN_MOVES) == [[["pass"]]] * len(GAPS)


@pytest.mark.parametrize("kind", [Mouse, Finger, Shortcut])
def test_a_quick_player_is_not_held_up(seat, kind):
    """Every press is 100 ms after the last."""
    notebook, player = seat(auction(limit=20_000, pace=0))
    hand, at = kind(player.page), time.time()
    for button in ("more-1", "more-1", "more-1", "less", "bid", "more-1", "bid", "pass", "bid"):
        hand.aim(player.button(button)).press(at := at + 0.1)
        notebook.py("pass")
    assert value(notebook, OWN_MOVES) == [["bid", 4_000], ["bid", 7_000], ["pass"], ["bid", 2_000]]


def test_the_same_press_counts_again_after_a_moment_or_once_the_mouse_has_been_away(seat):
    notebook, player = seat(auction(pace=0))
    hand = Mouse(player.page).aim(player.button("bid"))
    hand.press()
    assert len(value(notebook, OWN_MOVES)) == 1
    second = hand.press(time.time() + 0.75)
    assert len(value(notebook, OWN_MOVES)) == 2
    hand.aim(player.button("bid")).press(second + 0.1)
    assert value(notebook, OWN_MOVES) == [["bid", 2_000], ["bid", 4_000], ["bid", 6_000]]
