"""The plots of bench/report.py."""

import re
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from results import Result, Runs


def save_figure(figure: Figure, path: Path) -> None:
    """The same results give the same bytes, and text stays text."""
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "plansat"}):
        figure.savefig(path, metadata={"Date": None})


def plot_cactus(runs: Runs, path: Path) -> None:
    figure = Figure(figsize=(8, 4.5), layout="constrained")
    axes = figure.subplots()
    max_seconds = max(row.seconds for run in runs.values() for row in run.values())
    for name, run in runs.items():
        times = sorted(row.seconds for row in run.values() if row.solved)
        axes.step(
            [*times, max_seconds],
            [*range(1, len(times) + 1), len(times)],
            where="post",
            label=f"{name} ({len(times)})",
        )
    axes.set(xscale="log", xlabel="seconds, whole process", ylabel="tasks solved", ylim=(0, None))
    axes.xaxis.set_major_formatter("{x:g}")
    axes.grid(alpha=0.3)
    axes.legend()
    save_figure(figure, path)


def get_task_size(row: Result) -> int:
    return int(re.findall(r"\d+", Path(row.task).stem)[-1])


def plot_scaling(runs: Runs, path: Path) -> None:
    domains = sorted({row.domain for run in runs.values() for row in run.values()})
    figure = Figure(figsize=(2.5 + 2.4 * len(domains), 5.5), layout="constrained")
    times, peaks = figure.subplots(2, len(domains), sharex="col", sharey="row", squeeze=False)
    for domain, time_axes, peak_axes in zip(domains, times, peaks):
        for name, run in runs.items():
            rows = sorted((row for row in run.values() if row.domain == domain and row.solved), key=get_task_size)
            sizes = [get_task_size(row) for row in rows]
            time_axes.loglog(sizes, [row.seconds for row in rows], marker=".", label=name)
            peak_axes.loglog(sizes, [row.megabytes for row in rows], marker=".")
        time_axes.set_title(domain)
        peak_axes.set_xlabel("size")
        for axes in (time_axes, peak_axes):
            axes.grid(alpha=0.3)
    times[0].set_ylabel("seconds")
    peaks[0].set_ylabel("peak MB")
    times[-1].legend(loc="upper left", bbox_to_anchor=(1, 1))
    save_figure(figure, path)
