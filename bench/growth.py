#!/usr/bin/env python3
"""Measures time and peak memory on each kind of generate_growth_task.py, at one and ten times the size.

  bench/growth.py build/plansat

Prints a table with both measurements and their ratios. A ratio near 10 is linear growth. Needs GNU time.
"""

import argparse
import shlex
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from report import format_markdown_table

SIZE_FACTOR = 10
GENERATOR = Path(__file__).with_name("generate_growth_task.py")
# The kind, its base size, and the command.
CASES = [
    ("corridor", 2500, "solve"),
    ("corridor", 2500, "solve --threads 1"),
    ("corridor", 2500, "solve --engine sat"),
    ("corridor", 2500, "solve --engine search"),
    ("corridor", 2500, "solve --optimal"),
    ("independent-goals", 2500, "solve"),
    ("independent-goals", 2500, "solve --engine sat"),
    ("flat-types", 6000, "check"),
    ("recursive-axiom", 100, "solve --engine sat"),
    ("recursive-axiom", 100, "solve --horizon 0.."),
    ("quantified-goal", 20, "solve"),
]


@dataclass(frozen=True)
class Measurement:
    seconds: float
    peak_megabytes: float
    exit_code: int


def measure_command(program: Path, kind: str, size: int, command: str, time_limit: float) -> Measurement:
    """Generate the task of `kind` and `size`, and run `command` on it once."""
    subcommand, *options = shlex.split(command)
    with tempfile.TemporaryDirectory(prefix="plansat-bench-") as directory:
        subprocess.run([sys.executable, str(GENERATOR), kind, str(size), directory], check=True)
        # The peak of a direct child would include the memory of this interpreter.
        arguments = ["time", "--quiet", "--format=%M", "--output=peak", str(program), subcommand]
        arguments += ["domain.pddl", "problem.pddl", *options, "--time-limit", str(time_limit)]
        start = time.perf_counter()
        exit_code = subprocess.run(arguments, cwd=directory, capture_output=True).returncode
        seconds = time.perf_counter() - start
        return Measurement(seconds, int(Path(directory, "peak").read_text()) / 1024, exit_code)


def format_cells(small: Measurement, large: Measurement) -> list[str]:
    return [
        f"{small.seconds:.3f} to {large.seconds:.3f}",
        f"{large.seconds / small.seconds:.1f}",
        f"{small.peak_megabytes:.0f} to {large.peak_megabytes:.0f}",
        f"{large.peak_megabytes / small.peak_megabytes:.1f}",
        f"{small.exit_code}, {large.exit_code}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program", type=lambda path: Path(path).resolve())
    parser.add_argument("--kind", choices=sorted({kind for kind, _, _ in CASES}), help="measure only this kind")
    parser.add_argument("--time-limit", type=float, default=10, metavar="SECONDS")
    arguments = parser.parse_args()

    rows = []
    for kind, base_size, command in CASES:
        if arguments.kind not in (None, kind):
            continue
        sizes = (base_size, SIZE_FACTOR * base_size)
        small, large = (measure_command(arguments.program, kind, size, command, arguments.time_limit) for size in sizes)
        rows.append([kind, f"`{command}`", f"{sizes[0]:,} to {sizes[1]:,}", *format_cells(small, large)])
    header = ["Kind", "Command", "Size", "Seconds", "Ratio", "Peak MB", "Ratio", "Exit codes"]
    print(format_markdown_table(header, rows))


if __name__ == "__main__":
    main()
