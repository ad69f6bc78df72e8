#!/usr/bin/env python3
"""Runs planners on a suite, alternating on each task, and checks every plan with VAL.

A planner is NAME=COMMAND. In COMMAND, {domain}, {problem} and {plan} stand for files. It runs in an empty
directory, and is timed by the wall clock from its start to its end. Needs GNU time, for the peak memory.

  bench/run.py suites/strips.txt --val path/to/Validate --out strips.tsv \\
      --planner 'plansat=build/plansat solve {domain} {problem} --plan-file {plan}' \\
      --planner 'MpC=path/to/MpC {domain} {problem} -Q -o {plan}'
"""

import argparse
import contextlib
import os
import queue
import re
import select
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from enum import Enum
from functools import partial
from pathlib import Path

import report
import results
from results import Result, Status

# The shell waits for a line before it execs the planner, so that no set-up is timed.
START_BARRIER_SCRIPT = 'ulimit -v "$0"; echo; read -r _; exec "$@" >output.log 2>&1 </dev/null'
INTERRUPT_TIMEOUT_SECONDS = 1.0
VAL_TIMEOUT_SECONDS = 300
# As plansat and Madagascar print them.
STEP_COUNT_PATTERN = re.compile(r"^(?:Parallel steps|PLAN FOUND): (\d+)", re.MULTILINE)


class Kind(Enum):
    PLANNER = "must write {plan} and end within the limit"
    ANYTIME = "is interrupted at the limit; the last of {plan}.1, {plan}.2, ... written by then counts"
    TIMED = "makes no plan, and must exit with 0 within the limit"


@dataclass(frozen=True)
class Planner:
    name: str
    kind: Kind
    command_arguments: list[str]


@dataclass(frozen=True)
class Task:
    name: str
    domain: Path
    problem: Path


@dataclass(frozen=True)
class Settings:
    suite: str
    seconds: float
    gibibytes: float
    val: Path | None


@dataclass(frozen=True)
class Execution:
    seconds: float
    timed_out: bool
    exit_code: int
    megabytes: float | None
    plan: Path | None


def parse_planner(kind: Kind, text: str) -> Planner:
    name, _, command = text.partition("=")
    command_arguments = [os.path.abspath(w) if "/" in w and os.path.exists(w) else w for w in shlex.split(command)]
    if not command_arguments or not shutil.which(command_arguments[0]):
        raise argparse.ArgumentTypeError(f"expected NAME=COMMAND with a program that exists, got '{text}'")
    return Planner(name, kind, command_arguments)


def read_suite(suite: Path, root: Path) -> list[Task]:
    lines = [line.split() for line in suite.read_text().splitlines()]
    tasks = [
        Task(fields[1], root / fields[0], root / fields[1])
        for fields in lines
        if fields and fields[0][0] != "#"
    ]
    for task in tasks:
        if not (task.domain.is_file() and task.problem.is_file()):
            sys.exit(f"{task.domain} or {task.problem} is missing; see --tasks")
    return tasks


def find_last_plan(directory: Path) -> Path | None:
    numbered = [path for path in directory.glob("plan.*") if path.suffix[1:].isdigit()]
    if numbered:
        return max(numbered, key=lambda path: int(path.suffix[1:]))
    return directory / "plan" if (directory / "plan").exists() else None


def wait_for_exit(process: subprocess.Popen[bytes], seconds: float) -> bool:
    """Unlike Popen.wait, this does not poll, and so adds nothing to the time."""
    handle = os.pidfd_open(process.pid)
    ready, _, _ = select.select([handle], [], [], seconds)
    os.close(handle)
    return bool(ready)


def run_command(command_arguments: list[str], directory: Path, settings: Settings) -> Execution:
    kibibytes = str(int(settings.gibibytes * 2**20))
    command = ["time", "-q", "-f", "%M", "-o", "peak", "sh", "-c", START_BARRIER_SCRIPT, kibibytes, *command_arguments]
    with subprocess.Popen(
        command, cwd=directory, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0, start_new_session=True
    ) as process:
        assert process.stdin and process.stdout
        process.stdout.readline()
        start = time.perf_counter()
        process.stdin.write(b"\n")
        timed_out = not wait_for_exit(process, settings.seconds)
        seconds = time.perf_counter() - start
        plan = find_last_plan(directory)
        if timed_out:
            os.killpg(process.pid, signal.SIGINT)  # GNU time survives it, and still reports
            wait_for_exit(process, INTERRUPT_TIMEOUT_SECONDS)
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    peak = (directory / "peak").read_text().strip()
    return Execution(
        seconds, timed_out, process.returncode, round(int(peak) / 1024, 1) if peak else None, plan
    )


def validate_plan(result: Result, task: Task, plan: Path, val: Path) -> Result:
    actions = re.findall(r"\([^()]*\)", re.sub(r";.*", "", plan.read_text(errors="replace")))
    stripped_plan = plan.with_name("bare")
    stripped_plan.write_text("".join(f"{action}\n" for action in actions))
    try:
        val_output = subprocess.run(
            [val, task.domain, task.problem, stripped_plan],
            capture_output=True,
            errors="replace",
            timeout=VAL_TIMEOUT_SECONDS,
        ).stdout
    except subprocess.TimeoutExpired:
        val_output = ""
    value = re.search(r"^(?:Final value|Value): *(\S+)", val_output, re.MULTILINE)
    if "Plan valid" in val_output and value:
        return replace(result, status=Status.SOLVED, cost=float(value[1]), length=len(actions))
    is_rejected = re.search(r"Plan (failed|invalid)|Bad plan|Failed plans", val_output)
    return replace(result, status=Status.INVALID if is_rejected else Status.UNCHECKED)


def measure_planner(planner: Planner, task: Task, settings: Settings) -> Result:
    with tempfile.TemporaryDirectory(prefix="plansat-bench-") as name:
        directory = Path(name)
        command_arguments = planner.command_arguments
        for key, path in ("{domain}", task.domain), ("{problem}", task.problem), ("{plan}", directory / "plan"):
            command_arguments = [word.replace(key, str(path)) for word in command_arguments]
        run = run_command(command_arguments, directory, settings)
        steps = STEP_COUNT_PATTERN.search((directory / "output.log").read_text(errors="replace"))
        result = Result(
            settings.suite,
            task.name,
            planner.name,
            Status.TIMEOUT if run.timed_out else Status.FAILED,
            round(run.seconds, 5),
            steps=int(steps[1]) if steps else None,
            megabytes=run.megabytes,
            exit_code=run.exit_code,
        )
        if planner.kind == Kind.TIMED:
            return (
                replace(result, status=Status.SOLVED) if run.exit_code == 0 and not run.timed_out else result
            )
        if not run.plan or (run.timed_out and planner.kind != Kind.ANYTIME):
            return result
        assert settings.val
        return validate_plan(result, task, run.plan, settings.val)


def run_suite(tasks: list[Task], planners: list[Planner], settings: Settings, out: Path, jobs: int) -> None:
    """Skips the rows that `out` already has, so that an interrupted run can resume."""
    completed_runs = {(r.suite, r.task, r.planner) for r in results.read_results(out)} if out.exists() else set()
    cores: queue.SimpleQueue[int] = queue.SimpleQueue()
    for core in sorted(os.sched_getaffinity(0)):
        cores.put(core)
    output_lock = threading.Lock()

    def pin_to_core() -> None:
        if jobs > 1:
            os.sched_setaffinity(0, {cores.get_nowait()})  # of this thread, and so of its children

    def run_planners(index: int, task: Task) -> None:
        # The first run on a task finds cold caches, so the planners take turns at it.
        first = index % len(planners)
        for planner in planners[first:] + planners[:first]:
            if (settings.suite, task.name, planner.name) in completed_runs:
                continue
            result = measure_planner(planner, task, settings)
            with output_lock:
                results.append_result(out, result)
                print(
                    f"{task.name:56} {planner.name:12} {result.status:9} {result.seconds:7.3f}s",
                    file=sys.stderr,
                )

    with ThreadPoolExecutor(jobs, initializer=pin_to_core) as pool:
        list(pool.map(run_planners, range(len(tasks)), tasks))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("suite", type=Path, help="a domain and a problem on each line")
    parser.add_argument(
        "--tasks", type=Path, help="where they are (default: beside the suite, or in ../tasks)"
    )
    for kind in Kind:
        parser.add_argument(
            f"--{kind.name.lower()}",
            dest="planners",
            action="append",
            type=partial(parse_planner, kind),
            metavar="NAME=COMMAND",
            help=kind.value,
        )
    parser.add_argument("--val", type=Path, default=shutil.which("Validate"), help="VAL's Validate")
    parser.add_argument("--out", type=Path, required=True, help="TSV; rows that it has are not run again")
    parser.add_argument("--time-limit", type=float, default=10, metavar="SECONDS")
    parser.add_argument("--memory-limit", type=float, default=8, metavar="GIB")
    parser.add_argument("--jobs", type=int, default=1, help="tasks at a time; above 1, each gets one core")
    parser.add_argument("--only", default="", metavar="REGEX", help="only the tasks whose name matches")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="only every Nth task")
    arguments = parser.parse_args()
    if not arguments.planners:
        parser.error("no planner is given")
    if len({planner.name for planner in arguments.planners}) < len(arguments.planners):
        parser.error("two planners have the same name")
    if any(p.kind != Kind.TIMED for p in arguments.planners) and not shutil.which(arguments.val or ""):
        parser.error("--val must name VAL's Validate, which checks the plans")
    if not 1 <= arguments.jobs <= len(os.sched_getaffinity(0)):
        parser.error("--jobs must be between 1 and the number of cores")
    if not shutil.which("time"):
        parser.error("GNU time is not installed")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    suite: Path = arguments.suite.resolve()
    default_root = suite.parent.parent / "tasks"
    root: Path = arguments.tasks or (default_root if default_root.is_dir() else suite.parent)
    tasks = [task for task in read_suite(suite, root.resolve()) if re.search(arguments.only, task.name)]
    if not tasks:
        sys.exit("no task is selected")
    val = arguments.val and Path(shutil.which(arguments.val) or arguments.val).resolve()
    settings = Settings(suite.stem, arguments.time_limit, arguments.memory_limit, val)
    run_suite(tasks[:: arguments.every], arguments.planners, settings, arguments.out, arguments.jobs)

    rows = [row for row in results.read_results(arguments.out) if row.suite == settings.suite]
    print(report.format_tables(report.group_by_planner(rows), peers=[]))
    return 1 if any(row.status == Status.INVALID for row in rows) else 0


if __name__ == "__main__":
    sys.exit(main())
