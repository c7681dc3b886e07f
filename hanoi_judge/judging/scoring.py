"""From a verdict to a score out of 100."""

from dataclasses import dataclass

from hanoi_judge.judging.result import Verdict


@dataclass(frozen=True)
class Rubric:
    optimal: float = 100
    suboptimal: float = 60
    suboptimal_bonus: float = 30  # × fewest ÷ made
    wrong_target: float = 50
    incomplete: float = 50  # × progress
    illegal: float = 50  # × progress

    def score(
        self, verdict: Verdict, progress: float | None, made: int, fewest: int | None
    ) -> float | None:
        """None where it needs a person: the trace is unreadable, or its progress is not known."""
        if verdict is Verdict.SUBOPTIMAL and fewest:
            return round(self.suboptimal + self.suboptimal_bonus * fewest / made, 2)
        if verdict in (Verdict.OPTIMAL, Verdict.WRONG_TARGET):
            return float(self.optimal if verdict is Verdict.OPTIMAL else self.wrong_target)
        if progress is None:
            return None
        return round(
            (self.illegal if verdict is Verdict.ILLEGAL else self.incomplete) * progress, 2
        )


DEFAULT_RUBRIC = Rubric()
