"""Many open screens at once: the time from sending an action to each screen having the change."""

import asyncio
import random
from contextlib import ExitStack
from itertools import cycle, islice
from statistics import quantiles
from time import perf_counter

from tests.bench.cast import wander
from tests.bench.line import SEATS, Table
from tests.bench.usage import megabytes, processor_seconds
from tests.server.cluster import Cluster, find_binaries
from tests.serving import Server

TABLES, ACTIONS_A_SECOND, SECONDS = 200, (25, 50, 100), 30


async def _play(tables, servers, rate):
    screens, acts, chance = [screen for table in tables for screen in table.screens], [], random.Random(rate)
    for screen in screens:
        screen.delays, screen.asked = [], 0
    await asyncio.sleep(3)
    start, before = perf_counter(), sum(processor_seconds(server) for server in servers)
    for turn in range(rate * SECONDS):
        await asyncio.sleep(start + turn / rate - perf_counter())
        made = len((table := chance.choice(tables)).sent_at)
        acts.append(asyncio.create_task(table.act(wander(made // SEATS, f"hero{made % SEATS}"))))
        await asyncio.sleep(0)
    await asyncio.gather(*acts)
    await asyncio.wait([asyncio.create_task(table.until_shown()) for table in tables], timeout=30)
    served = len(acts) / (perf_counter() - start)
    spent = (sum(processor_seconds(server) for server in servers) - before) / len(acts)
    delays = [1000 * delay for screen in screens for delay in screen.delays]
    return quantiles(delays, n=20)[-1], (
        f"longest {max(delays):.0f} ms, {len(acts) * SEATS - len(delays)} missed, "
        f"{sum(screen.asked for screen in screens)} asked for, "
        f"{sum(table.line.turned_away for table in tables)} sent again so far, {served:.0f} served a second, "
        f"{1000 * spent:.1f} ms an action, {sum(megabytes(server.process.pid) for server in servers):.0f} MB"
    )


async def _at_each_rate(tables, servers):
    for table in tables:
        for screen in table.screens:
            await screen.open()
    found = {rate: await _play(tables, servers, rate) for rate in ACTIONS_A_SECOND}
    for table in tables:
        table.close()
    return found


def _run(folder, tables, *flags, processes=1):
    """Each table keeps to one process."""
    with ExitStack() as stack:
        servers = [stack.enter_context(Server(folder / str(n), *flags)) for n in range(processes)]
        return asyncio.run(_at_each_rate(list(map(Table, islice(cycle(servers), tables))), servers))


def crowd(folder):
    one, many = _run(folder / "one", 1), _run(folder / "many", TABLES)
    for rate in ACTIONS_A_SECOND:
        (alone, rest), (p95, others) = one[rate], many[rate]
        yield f"6 screens at 1 table, {rate} actions a second, p95", f"{alone:.1f} ms, {rest}", ""
        yield "the same, 1,200 screens at 200 tables", f"{p95:.1f} ms, {p95 / alone:.2f}×, {others}", "5×, 250 MB"


def postgres(folder):
    cluster = Cluster(find_binaries(), durable=True)
    try:
        for processes in (1, 2):
            found = _run(folder, TABLES, "--database", cluster.new_database(), processes=processes)
            for rate, (p95, rest) in found.items():
                yield f"PostgreSQL, {processes} serving, {rate} actions a second, p95", f"{p95:.1f} ms, {rest}", ""
    finally:
        cluster.remove()
