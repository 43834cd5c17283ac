"""Single requests, timed in turn with the floor's so that both meet the same noise."""

import sys
from collections import defaultdict
from contextlib import ExitStack
from itertools import product
from statistics import median
from time import perf_counter

from tests.bench.cast import mark, table_of, table_with_bench, wander
from tests.bench.client import Screen, Wire
from tests.serving import Server
from tests.tables import ApiSeat
from webapp.games import BOOK
from webapp.play import seating, tables
from webapp.play.actions import read_action
from webapp.play.host import open_host
from webapp.play.perform import perform_within
from webapp.store import tables as stored_tables
from webapp.store.files import read_table

ROUNDS, WARM_UP = 1000, 50
TARGETS = {"action": ("floor write", 1.4), "tap": ("floor write", 2.2), "sheet": ("floor read", 2)}
ROLL = {"do": "roll_check", "who": "hero0", "skill": "dive", "bonus": 4, "against": "foe0", "effect": "high"}


class Floor(Server):
    program = (sys.executable, "-m", "tests.bench.floor")


def medians(jobs, rounds):
    """Milliseconds for each job. A job takes the number of the round."""
    times = defaultdict(list)
    for turn in range(WARM_UP + rounds):
        for name, job in jobs.items():
            start = perf_counter()
            job(turn)
            times[name].append(1000 * (perf_counter() - start))
    return {name: median(each[WARM_UP:]) for name, each in times.items()}


def _add_long_log(host, seat):
    with host.database.writing() as connection:
        for turn in range(50_000):
            stored = stored_tables.load(connection, BOOK, seat.table_id)
            perform_within(connection, seat, stored, read_action(BOOK, mark(turn)), key=f"old-{turn}")


def _add_other_tables(host, _seat):
    table = read_table(BOOK, table_of(6))
    for _ in range(2000):
        tables.create(host, table)


def _player_at(stack, folder, grow=None):
    server = stack.enter_context(Server(folder))
    player = ApiSeat.at_new_table(server, table_of(6)).seat("Player", "hero0", "hero1")
    if grow:
        server.stop()
        host = open_host(BOOK, folder)
        grow(host, seating.seat_for(host, player.key))
        host.close()
        server.start()
    return player


def against_the_floor(folder):
    loads = {"": None, " after 50,000 entries": _add_long_log, " among 2,000 tables": _add_other_tables}
    with ExitStack() as stack:
        players = {load: _player_at(stack, folder / f"load{n}", grow) for n, (load, grow) in enumerate(loads.items())}
        floor = Wire(stack.enter_context(Floor(folder)))
        jobs = {
            "floor write": lambda turn: floor.send_json("/write", mark(turn)),
            "floor read": lambda turn: floor.send("GET", "/read"),
        }
        for load, player in players.items():
            screen = Screen(player, "/sheet/hero0")
            jobs[f"action{load}"] = lambda turn, screen=screen: screen.act(wander(turn, "hero1"))
            jobs[f"tap{load}"] = lambda turn, screen=screen: screen.tap(wander(turn))
            jobs[f"sheet{load}"] = lambda turn, screen=screen: screen.load()
        gm = Screen(ApiSeat.at_new_table(players[""].client, table_with_bench(0)))
        sheet = Screen(gm.seat.seat("Player", "hero0"), "/sheet/hero0")
        jobs["a roll with its harm"] = lambda turn: gm.act(ROLL)
        jobs["its undo"] = lambda turn: gm.act({"do": "undo", "entry": gm.revision})
        jobs["a new title"] = lambda turn: gm.act({"do": "edit", "set": {"clock.titles.scene": f"Scene {turn}"}})
        jobs["a sheet with no section drawn yet"] = lambda turn: sheet.load()
        ms = medians(jobs, ROUNDS)
    for name in ("floor write", "floor read"):
        yield name, f"{ms[name]:.2f} ms", ""
    for name, (floor_name, most) in TARGETS.items():
        yield name, f"{ms[name]:.2f} ms, {ms[name] / ms[floor_name]:.2f}× the {floor_name}", f"{most}×"
        for load in filter(None, loads):
            yield name + load, f"{ms[name + load]:.2f} ms, {ms[name + load] / ms[name]:.2f}× its own", "1.25×"
    for name, floor_name, most in (
        ("a roll with its harm", "floor write", "2×"),
        ("a sheet with no section drawn yet", "floor read", ""),
    ):
        yield name, f"{ms[name]:.2f} ms, {ms[name] / ms[floor_name]:.2f}× the {floor_name}", most


def large_casts(folder):
    jobs = {}
    with Server(folder) as server:
        for size in (12, 120):
            screen = Screen(ApiSeat.at_new_table(server, table_of(size)))
            jobs["dashboard", size] = lambda turn, screen=screen: screen.load()
            # A fresh scene clears everyone's Stress, and the undo gives the next one the same work.
            jobs["clock move", size] = lambda turn, screen=screen: screen.tap({"do": "scene"})
            jobs["undo", size] = lambda turn, screen=screen: screen.act({"do": "undo", "entry": screen.revision})
        ms = medians(jobs, ROUNDS // 10)
    for name in ("dashboard", "clock move"):
        few, many = ms[name, 12], ms[name, 120]
        yield f"{name}, 120 characters", f"{many:.1f} ms, {many / few:.1f}× the {few:.1f} ms with 12", "10×"


def full_bench(folder):
    jobs = {}
    with Server(folder) as server:
        for foes, who in product((0, 200), ("a player", "the GM")):
            gm = ApiSeat.at_new_table(server, table_with_bench(foes))
            seat = gm if who == "the GM" else gm.seat("Player", "hero0")
            dashboard = Screen(seat)
            tapping = dashboard if seat is gm else Screen(seat, "/sheet/hero0")
            jobs["a tap", who, foes] = lambda turn, screen=tapping: screen.tap(wander(turn))
            jobs["the dashboard", who, foes] = lambda turn, screen=dashboard: screen.load()
        ms = medians(jobs, ROUNDS // 2)
    for name, who in product(("a tap", "the dashboard"), ("a player", "the GM")):
        none, many = ms[name, who, 0], ms[name, who, 200]
        figure = f"{many:.2f} ms, {many / none:.2f}× the {none:.2f} ms with none"
        yield f"{name} for {who}, 200 foes on the bench", figure, "1.25×"
