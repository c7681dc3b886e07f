"""A wording of moves, as learned."""

from dataclasses import dataclass
from functools import cached_property

from hanoi_judge.reading.learning.columns import Spellings


@dataclass(frozen=True)
class Template:
    """A wording, and which of its tokens say what."""

    pattern: tuple[str | None, ...]  # None stands for any token
    target: int
    source: int | None = None
    disk: int | None = None
    step: int | None = None
    pegs: tuple[str, ...] = ()  # the names seen, commonest first
    spellings: Spellings = ()
    numbers_disks: bool = True  # or else gives them letters or words
    fit: float = 1.0  # the share of rows that go between two of the usual pegs
    linked: bool = False  # a word or arrow says which way the move goes
    is_call: bool = False  # reads like a call of the recursive function, not like one move
    rival: "Template | None" = None  # as good a reading of the same rows

    @cached_property
    def fixed_words(self) -> list[str]:
        return [word for word in self.pattern if word]

    @property
    def has_unknown_link(self) -> bool:
        between = () if self.source is None else self.pattern[self.source : self.target]
        return any(between) and not self.linked

    @property
    def last_field(self) -> int:
        return max(at or 0 for at in (self.step, self.disk, self.source, self.target))

    def __str__(self) -> str:
        fields = {self.step: "step", self.disk: "disk", self.source: "from", self.target: "to"}
        words = enumerate(self.pattern)
        return " ".join(f"{{{fields[at]}}}" if at in fields else word or "{}" for at, word in words)
