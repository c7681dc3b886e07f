"""Judge Tower of Hanoi move traces: `judge(text, disks=3, goal="C").verdict`."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hanoi_judge.errors import JudgeError
    from hanoi_judge.judging.api import judge
    from hanoi_judge.judging.result import Result, Verdict

__all__ = ["JudgeError", "Result", "Verdict", "judge"]
__version__ = "0.1.0"


def __getattr__(name: str) -> object:
    # Loaded on first use, so that commands which judge nothing start quickly.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    home = {"JudgeError": "errors", "judge": "judging.api"}.get(name, "judging.result")
    return getattr(import_module(f"{__name__}.{home}"), name)
