"""The most forts on large boards, beside the best of SciPy, BTF and MatchMaker."""

from pathlib import Path

import boards
import forts_peers
import report
import runs
from context import Context, answer
from forts_peers import HOPCROFT_KARP, MAXTRANS, POTHEN_FAN, PUSH_RELABEL, Matched
from measure import Job
from report import summarise, times

PERCENTS = (5, 20, 40)
CAP = 10.0
# Short calls are left to finish, so that their answers are compared too.
LEAST_CAP = 0.25
# With fewer walls than this, augmenting paths are long and the methods without Karp-Sipser stall.
FEW_WALLS = 10
COLUMNS = [
    "board",
    "best peer",
    "its matching",
    "our matching",
    "times faster",
    "our whole process",
    "times faster than its matching",
    "bytes a cell",
]


def race(context: Context, percent: int) -> list[Matched]:
    """Run the likely winner first, and the others for twice the best time so far."""
    order = [MAXTRANS, POTHEN_FAN, PUSH_RELABEL, HOPCROFT_KARP]
    if percent < FEW_WALLS:
        order = [PUSH_RELABEL, POTHEN_FAN, MAXTRANS, HOPCROFT_KARP]
    methods = [method for method in order if method.peer in context.peers]
    cap, results = CAP, []
    for method in methods:
        if result := forts_peers.match(context, method, context.scratch, cap):
            results.append(result)
            cap = min(cap, max(LEAST_CAP, 2 * result.seconds))
    return results


def our_call(context: Context, name: str, board: Path) -> Matched | None:
    if not (timer := context.example("time_matching")):
        return None
    job = Job([timer, board])
    output = ""
    for _ in range(3):
        run = context.once(job, weigh=False)
        if not run.finished:
            context.fail(f"{name}: time_matching gave no answer: {report.time_of(run)}")
            return None
        output += run.stdout
    return forts_peers.median_call(context, "time_matching", output)


def compare(context: Context, side: int, percent: int) -> tuple[float | None, float | None]:
    """Print a board's row, and return the ratios of our matching and of our whole process."""
    name, board = f"{side}x{side}, {percent}% walls", boards.forts(side, percent)
    path = context.write("forts.txt", board)
    # Built first, so that the timings follow each other closely.
    if any(peer in context.peers for peer in forts_peers.MATCHERS):
        runs.save(runs.build(board), context.scratch)
    whole = context.gridwright(["solve", "forts", path])
    call = our_call(context, name, path)
    results = race(context, percent)

    answers: dict[str, int | None] = {r.name: r.maximum for r in [*results, call] if r}
    if whole.finished:
        solution = answer(whole)
        answers |= {"solve": solution["max"], "forts placed": len(solution["forts"])}
    context.agree(name, answers)

    best = min(results, key=lambda result: result.seconds, default=None)
    call_ratio = best.seconds / call.seconds if best and call else None
    whole_ratio = best.seconds / whole.seconds if best and whole.finished else None
    report.row(
        [
            name,
            best.name if best else "none",
            report.seconds(best.seconds) if best else report.BLANK,
            report.seconds(call.seconds) if call else report.BLANK,
            times(call_ratio),
            report.time_of(whole),
            times(whole_ratio),
            report.figure(whole.memory / side**2) if whole.finished else report.BLANK,
        ]
    )
    return call_ratio, whole_ratio


def run(context: Context) -> None:
    small, large = (20, 60) if context.quick else (1000, 4000)
    report.table("The most forts", COLUMNS)
    on_small = [compare(context, small, percent) for percent in PERCENTS]
    on_large = [compare(context, large, percent) for percent in PERCENTS]

    report.say(
        "\nA peer's matching is the call alone, on a graph already built, and ours starts from the "
        "board: each the median of three. "
        f"A peer's call had at most {CAP:g} s."
    )
    summarise("Our matching", [call for call, _ in on_small + on_large])
    summarise(f"Our whole process at {large}x{large}", [whole for _, whole in on_large])
