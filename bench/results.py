"""The results of a benchmark run, and the TSV file that holds them."""

import csv
from dataclasses import astuple, dataclass, fields
from enum import StrEnum
from pathlib import Path


class Status(StrEnum):
    SOLVED = "solved"
    TIMEOUT = "timeout"
    FAILED = "failed"
    INVALID = "invalid"  # VAL rejected a plan
    UNCHECKED = "unchecked"  # VAL itself failed


@dataclass(frozen=True)
class Result:
    suite: str
    task: str
    planner: str
    status: Status
    seconds: float
    cost: float | None = None
    length: int | None = None
    steps: int | None = None
    megabytes: float | None = None
    exit_code: int | None = None

    @property
    def domain(self) -> str:
        return Path(self.task).parent.name

    @property
    def solved(self) -> bool:
        return self.status == Status.SOLVED


# By planner, then by task.
Runs = dict[str, dict[str, Result]]


def append_result(path: Path, result: Result) -> None:
    with path.open("a", newline="") as file:
        writer = csv.writer(file, delimiter="\t", lineterminator="\n")
        if file.tell() == 0:
            writer.writerow(field.name for field in fields(Result))
        writer.writerow(astuple(result))


def parse_result(row: dict[str, str]) -> Result:
    def parse_float(key: str) -> float | None:
        return float(row[key]) if row.get(key) else None

    def parse_int(key: str) -> int | None:
        return int(row[key]) if row.get(key) else None

    return Result(
        row["suite"],
        row["task"],
        row["planner"],
        Status(row["status"]),
        float(row["seconds"]),
        parse_float("cost"),
        parse_int("length"),
        parse_int("steps"),
        parse_float("megabytes"),
        parse_int("exit_code"),
    )


def read_results(path: Path) -> list[Result]:
    with path.open(newline="") as file:
        return [parse_result(row) for row in csv.DictReader(file, delimiter="\t")]
