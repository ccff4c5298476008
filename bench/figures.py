"""What a row of the table holds, and how it is printed."""

import math
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    work: str
    measured: str
    baseline: str
    ratio: float | None
    target: str
    met: bool


def percentile(values: Iterable[float], percent: int) -> float:
    """By nearest rank."""
    ordered = sorted(values)
    return ordered[math.ceil(len(ordered) * percent / 100) - 1]


def timed(work: Callable[[], object]) -> float:
    """In seconds, by the clock on the wall."""
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def spelled(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.1f} s"
    return f"{seconds * 1000:.{0 if seconds >= 0.01 else 1}f} ms"


def at_most(times: float, work: str, measured: float, baseline: float, of: str) -> Figure:
    """For two durations."""
    ratio, target = measured / baseline, f"at most {times:g}×"
    return Figure(
        work, spelled(measured), f"{spelled(baseline)} {of}", ratio, target, ratio <= times
    )


def as_markdown(figures: Sequence[Figure]) -> str:
    rows = [("Work, at national size", "Measured", "Baseline", "Ratio", "Target", "Result")]
    rows += [
        (each.work, each.measured, each.baseline, ratio, each.target, result)
        for each in figures
        for ratio in ["" if each.ratio is None else f"{each.ratio:.2f}×"]
        for result in ["met" if each.met else "**missed**"]
    ]
    heading, *lines = (f"| {' | '.join(row)} |" for row in rows)
    return "\n".join([heading, "|---" * len(rows[0]) + "|", *lines])
