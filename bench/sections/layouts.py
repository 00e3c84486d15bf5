"""The number of largest forts layouts, beside Ganak and Graphillion."""

import math

import boards
import forts_peers
import reduction
import report
import runs
from context import Context, answer, count
from measure import Limits
from peers import PEER_MEMORY

LIMITS = Limits(30, PEER_MEMORY)

# Side, percentage of walls, and whether the peers run.
FULL = [
    (20, 5, True),
    (24, 10, True),
    (128, 20, True),
    (32, 5, True),
    (48, 10, True),
    (96, 15, True),
    (256, 20, True),
    (512, 20, True),
    (1000, 20, False),
    (100, 0, False),
]
QUICK = [(6, 10, True), (12, 30, True), (32, 20, False), (10, 0, False)]


def compare(context: Context, side: int, percent: int, counters: list[str], *, race: bool) -> None:
    name = f"random-{side}-{percent}" if percent else f"open-{side}"
    board = boards.forts(side, percent)
    path = context.write("forts.txt", board)
    ours = context.gridwright(["count", "forts", path])
    solved = context.once(context.job(["solve", "forts", path]))

    counts = {"gridwright": count(ours), "factorial": None if percent else math.factorial(side)}
    maxima = {
        verb: answer(run)["max"]
        for verb, run in (("count", ours), ("solve", solved))
        if run.finished
    }
    cells = [name, *report.cost(ours)]
    if race and counters:
        reduced = reduction.reduce(runs.build(board))
        maxima["reduction"] = reduced.maximum
        for peer in counters:
            result = forts_peers.count_layouts(context, peer, reduced.pieces, LIMITS)
            counts[peer] = result.count
            cells += report.beside(ours, result.run)
    else:
        cells += [report.BLANK for peer in counters for _ in report.peer_columns(peer)]
    report.row(cells)
    context.agree(f"{name}, layouts", counts)
    context.agree(f"{name}, most forts", maxima)


def run(context: Context) -> None:
    counters = [peer for peer in forts_peers.COUNTERS if peer in context.peers]
    columns = [column for peer in counters for column in report.peer_columns(peer)]
    report.table("Largest forts layouts", ["board", "gridwright", "memory", *columns])
    for side, percent, race in QUICK if context.quick else FULL:
        compare(context, side, percent, counters, race=race)
    if counters:
        report.say(
            f"\nEach peer had at most {LIMITS.seconds:g} s and {LIMITS.memory // 10**9} GB. "
            "Its time leaves out reducing the board and choosing an edge order."
        )
