#!/usr/bin/env python3
"""Turns the results of bench/run.py into Markdown tables and plots. The plots need Matplotlib.

  bench/report.py strips.tsv --against MpC --against best --best MpC,LAMA,NOLAN --cactus cactus.svg
"""

import argparse
import statistics
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

import results
from results import Result, Runs, Status


def group_by_planner(rows: Iterable[Result]) -> Runs:
    runs: Runs = {}
    for row in rows:
        runs.setdefault(row.planner, {})[row.task] = row
    return runs


def select_best_results(runs: list[dict[str, Result]]) -> dict[str, Result]:
    """For each task, the least time and the least cost that any of the planners has."""
    best: dict[str, Result] = {}
    for task in {task for run in runs for task in run}:
        attempts = [run[task] for run in runs if task in run]
        fastest = min(attempts, key=lambda row: (not row.solved, row.seconds))
        best[task] = replace(fastest, cost=min((r.cost for r in attempts if r.cost is not None), default=None))
    return best


def format_markdown_table(header: list[str], rows: list[list[str]]) -> str:
    lines = [header, ["---"] + ["---:"] * (len(header) - 1), *rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def format_domain_table(runs: Runs) -> str:
    sizes = Counter({row.task: row.domain for run in runs.values() for row in run.values()}.values())
    solved = [Counter(row.domain for row in run.values() if row.solved) for run in runs.values()]
    rows = [
        [f"{domain} ({sizes[domain]})", *(str(counts[domain]) for counts in solved)] for domain in sorted(sizes)
    ]
    total = [f"**all ({sizes.total()})**", *(f"**{counts.total()}**" for counts in solved)]
    return format_markdown_table(["Domain", *runs], [*rows, total])


def format_totals_table(runs: Runs) -> str:
    def make_row(name: str, rows: list[Result]) -> list[str]:
        peaks = [row.megabytes for row in rows if row.megabytes is not None]
        counts = [
            sum(row.solved for row in rows),
            sum(row.solved and row.seconds <= 1 for row in rows),
            *(
                sum(row.status == status for row in rows)
                for status in (Status.FAILED, Status.INVALID, Status.UNCHECKED)
            ),
        ]
        return [name, *map(str, counts), f"{max(peaks):.0f}" if peaks else "-"]

    header = ["Planner", "Solved", "Within 1 s", "Failed", "Invalid", "Unchecked", "Peak MB"]
    return format_markdown_table(header, [make_row(name, list(run.values())) for name, run in runs.items()])


def format_mean_ratio(pairs: list[tuple[Result, Result]], get_metric: Callable[[Result], float | None]) -> str:
    """A task with a metric of 0 has no ratio."""
    ratios = [
        numerator / denominator
        for a, b in pairs
        if (numerator := get_metric(a)) and (denominator := get_metric(b))
    ]
    return f"{statistics.geometric_mean(ratios):.2f}" if ratios else "-"


def format_ratio_table(runs: Runs, peer: str) -> str:
    def make_row(name: str) -> list[str]:
        pairs = [(row, runs[peer][task]) for task, row in runs[name].items() if task in runs[peer]]
        solved_pairs = [(result, peer_result) for result, peer_result in pairs if result.solved and peer_result.solved]
        peer_solved = sum(peer_result.solved for _, peer_result in pairs)
        steps = [a.steps - b.steps for a, b in solved_pairs if a.steps is not None and b.steps is not None]
        return [
            name,
            f"{sum(result.solved for result, _ in pairs) / peer_solved:.2f}" if peer_solved else "-",
            str(len(solved_pairs)),
            format_mean_ratio([(peer_result, result) for result, peer_result in solved_pairs], lambda row: row.seconds),
            format_mean_ratio(solved_pairs, lambda row: row.cost),
            f"{sum(d < 0 for d in steps)} / {steps.count(0)} / {sum(d > 0 for d in steps)}" if steps else "-",
        ]

    header = [
        f"Against {peer}",
        "Solved ratio",
        "Both solve",
        "Times as fast",
        "Cost ratio",
        "Steps: fewer / same / more",
    ]
    return format_markdown_table(header, [make_row(name) for name in runs if name != peer])


def format_tables(runs: Runs, peers: list[str]) -> str:
    """Without peers, the last planner is the one that the others are compared with."""
    ratios = [format_ratio_table(runs, peer) for peer in peers or list(runs)[1:][-1:]]
    return "\n".join([format_domain_table(runs), format_totals_table(runs), *ratios])


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("files", type=Path, nargs="+", metavar="TSV")
    parser.add_argument("--suite", help="only the rows of this suite")
    parser.add_argument("--planners", metavar="A,B", help="only these, in this order")
    parser.add_argument(
        "--against", action="append", default=[], metavar="PEER", help="ratios to this planner"
    )
    parser.add_argument(
        "--best", metavar="A,B", help="add the planner 'best': the best of these, task by task"
    )
    parser.add_argument("--cactus", type=Path, metavar="SVG", help="plot the tasks solved by time")
    parser.add_argument(
        "--scaling", type=Path, metavar="SVG", help="plot time and memory by the number in a task's name"
    )
    arguments = parser.parse_args()

    all_runs = group_by_planner(
        r for file in arguments.files for r in results.read_results(file) if arguments.suite in (None, r.suite)
    )
    try:
        runs = {
            name: all_runs[name] for name in (arguments.planners.split(",") if arguments.planners else all_runs)
        }
        if arguments.best:
            runs["best"] = select_best_results([all_runs[name] for name in arguments.best.split(",")])
        print(format_tables(runs, arguments.against))
    except KeyError as name:
        sys.exit(f"no results of {name}; there are: {', '.join(all_runs)}")
    if arguments.cactus or arguments.scaling:
        import plots

        if arguments.cactus:
            plots.plot_cactus(runs, arguments.cactus)
        if arguments.scaling:
            plots.plot_scaling(runs, arguments.scaling)


if __name__ == "__main__":
    main()
