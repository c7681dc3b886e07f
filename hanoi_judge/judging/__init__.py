"""Replay, verdict, score and diagnosis."""

from hanoi_judge.judging.api import judge
from hanoi_judge.judging.result import Result, Verdict

__all__ = ["Result", "Verdict", "judge"]
