"""How long a class waits for its results, from the moment that a round closes."""

import asyncio
import random
import time

from tests.benchmarks.rooms.waves import GROUP

ROUNDS = 5
BID_TIME = 5
# The arguments of each, and whether one in each four is silent, so that all are settled at the deadline.
CASES = {
    "groups of four, at the last bid": ("'first-price', lab.PrivateValues(4)", False),
    "groups of four, at the deadline": ("'first-price', lab.PrivateValues(4)", True),
    "one group, at the last bid": ("'first-price', lab.CommonValue(), groups='all'", False),
    "one group and 50 units, at the deadline": ("'uniform-price', units=50, groups='all'", True),
}


async def come_to(phone, phase):
    while not (phone.snapshot.experiment and phone.snapshot.experiment.phase == phase):
        await phone.wait()
    return time.perf_counter()


async def answer(phone, **intent):
    assert not await phone.ask(token=phone.snapshot.experiment.token, **intent)


async def all_of(phones, action, *arguments, **options):
    return await asyncio.gather(*[action(phone, *arguments, **options) for phone in phones])


async def timed_round(phones, some_silent):
    """A round is dealt after its last reader is ready, so the deadline is no earlier than `closes`."""
    last_reader = next(
        phone for phone in phones if not any(e.absent for e in phone.snapshot.experiment.ledger[-1:])
    )
    await all_of([phone for phone in phones if phone is not last_reader], answer, type="ready")
    closes = time.perf_counter() + BID_TIME
    await answer(last_reader, type="ready")
    await all_of(phones, come_to, "bid")
    seat = {phone: phone.snapshot.experiment.sale.seat for phone in phones}
    last, *others = (phone for phone in phones if not (some_silent and seat[phone] % GROUP == 0))
    await asyncio.gather(
        *[answer(phone, type="place-bid", amounts=[random.uniform(1, 99)]) for phone in others]
    )
    closes = closes if some_silent else time.perf_counter()
    await answer(last, type="place-bid", amounts=[50])
    heard = max(await all_of(phones, come_to, "result"))
    return heard - closes


async def longest_wait(host, phones, arguments, some_silent, seed):
    call = f"room.experiment({arguments}, seed={seed}, bid_time={BID_TIME})"
    await host.run(f"from modernart_widget import lab\nlive = {call}\nlive.start()\nlive")
    await all_of(phones, come_to, "rules")
    waits = [await timed_round(phones, some_silent) for _ in range(ROUNDS)]
    assert await host.run("live.stop()", "len(live.results)") == ROUNDS * len(phones)
    return max(waits)
