"""What showing an action costs the server: its processor time with six screens open, against none."""

import asyncio
from collections import Counter

from tests.bench.cast import hit, wander
from tests.bench.line import SEATS, Table
from tests.bench.usage import processor_seconds
from tests.serving import Server

BLOCKS, BLOCK = 10, 60
KINDS = {
    "a marked box": lambda turn: wander(turn // SEATS, f"hero{turn % SEATS}"),
    "a hit that lands, or its healing": lambda turn: hit(turn // SEATS, f"hero{turn % SEATS}"),
    "a turn that is passed": lambda turn: {"do": "turn", "who": f"hero{turn % SEATS}"},
}


async def _spent(server, action):
    """Milliseconds an action, at a table with no screens and at one with six, in blocks by turns."""
    tables, seconds = (Table(server), Table(server)), Counter()
    for screen in tables[1].screens:
        await screen.open()
    for block in range(1 + BLOCKS):
        for table in tables:
            before = processor_seconds(server)
            for _ in range(BLOCK):
                await table.act(action(len(table.sent_at)))
                await table.until_shown()
            seconds[table] += (processor_seconds(server) - before) * bool(block)
    sent = sum(screen.bytes for screen in tables[1].screens) / len(tables[1].sent_at)
    for table in tables:
        table.close()
    return *(1000 * seconds[table] / (BLOCKS * BLOCK) for table in tables), sent


def showing(folder):
    with Server(folder) as server:
        for name, action in KINDS.items():
            none, six, sent = asyncio.run(_spent(server, action))
            figure = f"{six:.2f} ms, {six / none:.2f}× the {none:.2f} ms with none, {sent / 1000:.1f} KB sent"
            yield f"{name}, shown on six screens", figure, "2.5×"
