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

TABLES, ACTIONS_A_SECOND, SECONDS = 200, 100, 30


async def _play(tables, servers, rate):
    screens, acts, chance = [screen for table in tables for screen in table.screens], [], random.Random(1)
    for screen in screens:
        await screen.open()
    await asyncio.sleep(1)
    start, before = perf_counter(), sum(processor_seconds(server) for server in servers)
    for turn in range(rate * SECONDS):
        await asyncio.sleep(start + turn / rate - perf_counter())
        made = len((table := chance.choice(tables)).sent_at)
        acts.append(asyncio.create_task(table.act(wander(made // SEATS, f"hero{made % SEATS}"))))
        await asyncio.sleep(0)
    await asyncio.gather(*acts)
    await asyncio.wait([asyncio.create_task(table.until_shown()) for table in tables], timeout=30)
    spent = (sum(processor_seconds(server) for server in servers) - before) / len(acts)
    delays = [delay for screen in screens for delay in screen.delays]
    memory = sum(megabytes(server.process.pid) for server in servers)
    for table in tables:
        table.close()
    rest = f"longest {1000 * max(delays):.0f} ms, {len(acts) * SEATS - len(delays)} missed"
    rest += f", {sum(screen.asked for screen in screens)} asked for"
    return 1000 * quantiles(delays, n=20)[-1], f"{rest}, {memory:.0f} MB, {1000 * spent:.1f} ms an action"


def _run(folder, tables, rate, *flags, processes=1):
    """Each table keeps to one process."""
    with ExitStack() as stack:
        servers = [stack.enter_context(Server(folder / str(n), *flags)) for n in range(processes)]
        return asyncio.run(_play(list(map(Table, islice(cycle(servers), tables))), servers, rate))


def crowd(folder):
    for rate, most in ((ACTIONS_A_SECOND, "5×, 250 MB"), (ACTIONS_A_SECOND // 2, "")):
        alone, rest = _run(folder / f"one{rate}", 1, rate)
        yield f"6 screens at 1 table, {rate} actions a second, p95", f"{alone:.1f} ms, {rest}", ""
        many, rest = _run(folder / f"many{rate}", TABLES, rate)
        yield "the same, 1,200 screens at 200 tables", f"{many:.1f} ms, {many / alone:.2f}×, {rest}", most


def postgres(folder):
    cluster = Cluster(find_binaries(), durable=True)
    try:
        for rate in (ACTIONS_A_SECOND // 2, ACTIONS_A_SECOND):
            for processes in (1, 2):
                p95, rest = _run(folder, TABLES, rate, "--database", cluster.new_database(), processes=processes)
                yield f"PostgreSQL, {processes} serving, {rate} actions a second, p95", f"{p95:.1f} ms, {rest}", ""
    finally:
        cluster.remove()
