"""Rates, intervals and medians over results, and the tables that show them."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from math import prod, sqrt
from statistics import fmean, median
from typing import NamedTuple, Self

from hanoi_judge.judging.result import Result, Verdict
from hanoi_judge.reports.tables import Row, print_table

_Z_95 = 1.959964


class Sample(NamedTuple):
    """The little that statistics need of a result, so that millions fit in memory."""

    problem: Hashable  # samples of one problem are tries at the same thing, for pass@k
    verdict: Verdict
    first_non_optimal: int | None
    first_illegal: int | None

    @classmethod
    def of(cls, result: Result, problem: Hashable = None) -> Self:
        astray, illegal = result.first_non_optimal, result.first_illegal
        return cls(
            problem,
            result.verdict,
            astray.move if astray else None,
            illegal.move if illegal else None,
        )


@dataclass(frozen=True)
class Rate:
    count: int
    rate: float
    low: float  # to `high`, the 95% Wilson interval
    high: float

    def __str__(self) -> str:
        return f"{self.rate:4.0%} ({self.low:.0%} to {self.high:.0%})"


@dataclass(frozen=True)
class Summary:
    attempts: int  # the denominator of each rate, unreadable ones included
    problems: int
    solved: Rate
    optimal: Rate
    pass_at_k: dict[int, float | None]  # None if some problem has fewer than k samples
    median_first_non_optimal: float | None
    median_first_illegal: float | None
    verdicts: dict[Verdict, int]


Group = tuple[Row, Summary]  # the values that its attempts share, and how they went


def summarise(samples: Sequence[Sample], ks: Iterable[int] = (1,)) -> Summary:
    """There must be at least one sample."""
    verdicts = Counter(sample.verdict for sample in samples)
    tries: defaultdict[Hashable, list[bool]] = defaultdict(list)
    for sample in samples:
        tries[sample.problem].append(sample.verdict.is_solved)
    tallies = [(len(solved), sum(solved)) for solved in tries.values()]
    return Summary(
        attempts=len(samples),
        problems=len(tries),
        solved=wilson(sum(solved for _, solved in tallies), len(samples)),
        optimal=wilson(verdicts[Verdict.OPTIMAL], len(samples)),
        pass_at_k={k: _mean_pass_at(k, tallies) for k in ks},
        median_first_non_optimal=_median(sample.first_non_optimal for sample in samples),
        median_first_illegal=_median(sample.first_illegal for sample in samples),
        verdicts={verdict: verdicts[verdict] for verdict in Verdict},
    )


def wilson(count: int, total: int) -> Rate:
    centre = (count + _Z_95**2 / 2) / (total + _Z_95**2)
    reach = _Z_95 * sqrt(count * (total - count) / total + _Z_95**2 / 4) / (total + _Z_95**2)
    return Rate(count, *(round(abs(x), 6) for x in (count / total, centre - reach, centre + reach)))


def pass_at(k: int, samples: int, solved: int) -> float:
    """The chance that k samples, drawn without replacement, include a solved one."""
    return 1 - prod(max(0, samples - solved - drawn) / (samples - drawn) for drawn in range(k))


def flat_fields(summary: Summary) -> dict[str, object]:
    """One value to a column, for CSV."""
    rates = {"solved": summary.solved, "optimal": summary.optimal}
    return {
        "attempts": summary.attempts,
        "problems": summary.problems,
        **{f"{name}_{part}": x for name, rate in rates.items() for part, x in vars(rate).items()},
        **{f"pass@{k}": chance for k, chance in summary.pass_at_k.items()},
        "median_first_non_optimal": summary.median_first_non_optimal,
        "median_first_illegal": summary.median_first_illegal,
        **{verdict.value: count for verdict, count in summary.verdicts.items()},
    }


def print_groups(by: Sequence[str], groups: Sequence[Group]) -> None:
    """Three narrow tables rather than one that wraps."""
    ks = sorted({k for _, each in groups for k, x in each.pass_at_k.items() if x is not None})
    print_table(
        (*by, "attempts", "solved (95% CI)", "optimal (95% CI)", *(f"pass@{k}" for k in ks)),
        [
            (*key, each.attempts, each.solved, each.optimal, *(_short(each, k) for k in ks))
            for key, each in groups
        ],
    )
    print()
    print_table((*by, *Verdict), [(*key, *each.verdicts.values()) for key, each in groups])
    print()
    print_table(
        (*by, "median first non-optimal move", "median first illegal move"),
        [(*key, each.median_first_non_optimal, each.median_first_illegal) for key, each in groups],
    )


def _mean_pass_at(k: int, tallies: Sequence[tuple[int, int]]) -> float | None:
    if any(samples < k for samples, _ in tallies):
        return None
    return round(fmean(pass_at(k, *tally) for tally in tallies), 6)


def _median(moves: Iterable[int | None]) -> float | None:
    found = [move for move in moves if move is not None]
    return median(found) if found else None


def _short(summary: Summary, k: int) -> float | None:
    chance = summary.pass_at_k[k]
    return chance and round(chance, 3)
