#!/usr/bin/env python3
"""Times one SAT solver on the unsatisfiable formulas that several encoders write for the same horizons.

An encoder is NAME=COMMAND. In COMMAND, {domain}, {problem} and {horizon} stand for a line of the suite. It runs
in an empty directory, and must write one .cnf file there. The ratios are against the last encoder.

  bench/formulas.py bench/suites/formulas.txt --tasks path/to/tasks --solver cadical \\
      --encoder 'plansat=build/plansat encode {domain} {problem} --horizon {horizon} -o formula.cnf' \\
      --encoder 'M=path/to/M {domain} {problem} -P 1 -O -F {horizon} -T {horizon} -S 1'
"""

import argparse
import re
import statistics
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from run import Kind, Planner, Settings, parse_planner, run_command

UNSATISFIABLE_EXIT_CODE = 20
# Below this, for both encoders, a time is mostly that of reading the file.
MIN_SECONDS = 0.2


def time_refutation(encoder: Planner, fields: dict[str, str], solver: str, settings: Settings) -> float:
    """Returns the solver's seconds, which are the limit after a timeout."""
    with tempfile.TemporaryDirectory(prefix="plansat-bench-") as name:
        directory = Path(name)
        command = [word.format_map(fields) for word in encoder.command_arguments]
        subprocess.run(command, cwd=directory, capture_output=True, check=False)
        formulas = list(directory.glob("*.cnf"))
        if len(formulas) != 1:
            sys.exit(f"{encoder.name} wrote {len(formulas)} formulas for {fields['problem']}, expected 1")
        run = run_command([solver, "-q", str(formulas[0])], directory, settings)
    if not run.timed_out and run.exit_code != UNSATISFIABLE_EXIT_CODE:
        sys.exit(f"{solver} exited with {run.exit_code} on {encoder.name}'s formula for {fields['problem']}")
    return min(run.seconds, settings.seconds)


def print_ratios(encoders: list[Planner], rows: list[list[float]]) -> None:
    print(f"\n| Against {encoders[-1].name} | Formulas | Times as fast | Lowest |\n|---|---:|---:|---:|")
    for index, encoder in enumerate(encoders[:-1]):
        ratios = [row[-1] / row[index] for row in rows if max(row[-1], row[index]) > MIN_SECONDS]
        if ratios:
            print(f"| {encoder.name} | {len(ratios)} | {statistics.geometric_mean(ratios):.2f} | {min(ratios):.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("suite", type=Path, help="a domain, a problem and a horizon without a plan on each line")
    parser.add_argument("--tasks", type=Path, required=True, help="the directory that the suite's paths start at")
    parser.add_argument(
        "--encoder", action="append", required=True, type=partial(parse_planner, Kind.TIMED), metavar="NAME=COMMAND"
    )
    parser.add_argument("--solver", default="cadical", help="a program that takes -q and a DIMACS file")
    parser.add_argument("--time-limit", type=float, default=10, metavar="SECONDS")
    parser.add_argument("--only", default="", metavar="REGEX", help="only the lines that match")
    arguments = parser.parse_args()
    settings = Settings(arguments.suite.stem, arguments.time_limit, gibibytes=8, val=None)
    root: Path = arguments.tasks.resolve()

    print("| Task | Horizon |", " | ".join(encoder.name for encoder in arguments.encoder), "|")
    print("|---|---:|" + "---:|" * len(arguments.encoder))
    rows: list[list[float]] = []
    for line in arguments.suite.read_text().splitlines():
        if not line.strip() or line.startswith("#") or not re.search(arguments.only, line):
            continue
        domain, problem, horizon = line.split()
        fields = {"domain": str(root / domain), "problem": str(root / problem), "horizon": horizon}
        rows.append([time_refutation(encoder, fields, arguments.solver, settings) for encoder in arguments.encoder])
        print(f"| {problem} | {horizon} |", " | ".join(f"{seconds:.2f}" for seconds in rows[-1]), "|", flush=True)
    print_ratios(arguments.encoder, rows)


if __name__ == "__main__":
    main()
