"""What students do on their phones in an experiment, and what the instructor does meanwhile."""

import contextlib

from tests.browser.checks import layout_problems, photograph, violations
from tests.room.devices import wait_until


def go_on(phones, phase):
    """All have read the rules or the result."""
    for phone in phones:
        phone.click("next")
    reach(phones, phase)


def reach(phones, phase):
    for phone in phones:
        phone(f".frame[data-phase={phase}]").wait_for()


def write(phone, amount):
    phone("input[name=amount]").fill(str(amount))


def hand_in(phone, amount, button="bid"):
    """Also if the amount is so far from this student's draw that they are asked about it."""
    write(phone, amount)
    phone.click(button)
    if phone.dialog("doubt").count():
        phone.click("confirm")


def number_in(element):
    return float(element.inner_text().replace("−", "-").replace(",", "."))


def steer(party, action):
    """What a button of the projector does."""
    with contextlib.closing(party.room._view()) as view:
        token = wait_until(lambda: view._snapshot.get("live"))["token"]
        view._handle_custom_msg({"type": "steer", "action": action, "token": token}, [])


def inspect(phone, name):
    """Nothing is clipped or too small, and the page does not scroll."""
    photograph(phone.page, f"phone-experiment-{name}")
    assert layout_problems(phone.host, 36) + violations(phone.page) == [], name
    assert phone.host.bounding_box()["height"] <= phone.page.viewport_size["height"] + 1, name
