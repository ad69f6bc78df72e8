#!/usr/bin/env python3
"""Times every command on one task, from each input format, and prints a table of seconds.

  bench/commands.py build/plansat domain.pddl problem.pddl --horizon 20

The horizon must have a plan under `exists`, for `decode` to have a model. Needs the `cadical` program.
"""

import argparse
import shlex
import subprocess
import tempfile
import time
from pathlib import Path

from report import format_markdown_table

COMMANDS = [
    "check",
    "translate -o out.sas",
    "solve",
    "solve --engine sat",
    "solve --engine search",
    "solve --encoding exists",
    "solve --horizon 0..",
    "solve --optimal",
    "solve --anytime",
    "solve --cross-check",
    "validate --plan plan",
    "encode --encoding exists --horizon {horizon} -o formula.cnf",
    "decode --cnf formula.cnf --model model",
    "explain",
    "explain --html page.html",
    "compare",
]
EXIT_TIME_LIMIT = 23


def time_command(command_arguments: list[str], directory: str, time_limit: float) -> str:
    start = time.perf_counter()
    command = [*command_arguments, "--time-limit", str(time_limit)]
    exit_code = subprocess.run(command, cwd=directory, capture_output=True).returncode
    seconds = time.perf_counter() - start
    if exit_code == EXIT_TIME_LIMIT or seconds >= time_limit:
        return f"> {time_limit:g}"
    return f"{seconds:.3f}" if exit_code == 0 else f"exit {exit_code}"


def measure_column(program: str, task: list[str], directory: str, horizon: int, time_limit: float) -> list[str]:
    subprocess.run([program, "solve", *task, "--plan-file", "plan"], cwd=directory, capture_output=True, check=True)
    cells = []
    for command in COMMANDS:
        name, *options = shlex.split(command.format(horizon=horizon))
        if name == "decode":
            with Path(directory, "model").open("w") as model:
                subprocess.run(["cadical", "-q", "formula.cnf"], cwd=directory, stdout=model)
        cells.append(time_command([program, name, *task, *options], directory, time_limit))
    return cells


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("program", "domain", "problem"):
        parser.add_argument(name, type=lambda path: str(Path(path).resolve()))
    parser.add_argument("--horizon", type=int, required=True)
    parser.add_argument("--time-limit", type=float, default=3, metavar="SECONDS")
    arguments = parser.parse_args()

    formats = {"PDDL": [arguments.domain, arguments.problem], ".sas": ["task.sas"], ".json": ["task.json"]}
    with tempfile.TemporaryDirectory(prefix="plansat-bench-") as directory:
        for file in ("task.sas", "task.json"):
            command = [arguments.program, "translate", *formats["PDDL"], "-q", "-o", file]
            subprocess.run(command, cwd=directory, check=True)
        columns = [
            measure_column(arguments.program, task, directory, arguments.horizon, arguments.time_limit)
            for task in formats.values()
        ]
    rows = [[f"`{command.format(horizon='N')}`", *cells] for command, *cells in zip(COMMANDS, *columns)]
    print(format_markdown_table(["Command", *formats], rows))


if __name__ == "__main__":
    main()
