"""What the user states about a trace. Whatever is None is inferred."""

import codecs
from dataclasses import dataclass, replace
from typing import Self

from hanoi_judge.errors import UsageError
from hanoi_judge.puzzle.model import (
    Position,
    Puzzle,
    Rule,
    check_size,
    parse_letters,
    spell,
    spread,
)


@dataclass(frozen=True)
class Options:
    disks: int | None = None
    pegs: int = 3
    start: str | None = None
    goal: str | None = None
    rule: Rule = Rule.CLASSIC
    problem: str | None = None  # the text of a PDDL problem
    template: str | None = None
    peg_names: tuple[str, ...] | None = None
    encoding: str | None = None

    @classmethod
    def for_puzzle(cls, puzzle: Puzzle) -> Self:
        return cls(puzzle.disks, puzzle.pegs, spell(puzzle.start), spell(puzzle.goal), puzzle.rule)

    def settled(self) -> Self:
        """These options checked, with what they imply filled in."""
        options = self._with_problem() if self.problem else self
        check_size(options.disks, options.pegs)
        for name, given in (("start", options.start), ("goal", options.goal)):
            if given is not None and not given.strip():
                raise UsageError(f"--{name} is empty")
            placed = len(options.letters(given) or ())
            if placed > 1 and placed != options.disks:
                if options.disks:
                    raise UsageError(f"--{name} places {placed} disks, not {options.disks}")
                check_size(placed, options.pegs)
                options = replace(options, disks=placed)
        if options.start and options.goal and options._same_start_and_goal():
            raise UsageError("--start and --goal are the same position: there is nothing to solve")
        if options.peg_names and len({n.casefold() for n in options.peg_names}) != options.pegs:
            raise UsageError(f"--peg-names needs {options.pegs} different names, first peg first")
        if options.template is not None:
            from hanoi_judge.reading.formats.pinned import compile_template

            compile_template(options.template, options.peg_names)
        try:
            b"A".decode(codecs.lookup(options.encoding or "utf-8").name, "replace")
        except (LookupError, UnicodeError) as error:
            raise UsageError(f"--encoding {options.encoding} is not a known encoding") from error
        return options

    def letters(self, position: str | None) -> Position | None:
        """The pegs that `--start` or `--goal` names, unless it is one of the trace's own names."""
        return parse_letters(position, self.pegs) if position else None

    def position(self, given: str | None, disks: int) -> Position | None:
        pegs = self.letters(given)
        return spread(pegs, disks) if pegs else None

    def puzzle(self) -> Puzzle:
        """The puzzle where there is no trace to infer from: first peg to last by default."""
        if self.disks is None:
            raise UsageError("give the number of disks with --disks")
        last = spell((self.pegs - 1,))
        start = self.position(self.start or "A", self.disks)
        goal = self.position(
            self.goal or (last if start != (self.pegs - 1,) * self.disks else "A"), self.disks
        )
        if not start or not goal:
            raise UsageError(f"--start and --goal take the letters A to {last}")
        if start == goal:
            raise UsageError("the goal is where the tower starts; give --start as well")
        return Puzzle(start, goal, self.pegs, self.rule)

    def _same_start_and_goal(self) -> bool:
        start, goal = (
            self.position(given, self.disks or 1) or str(given).casefold()
            for given in (self.start, self.goal)
        )
        return start == goal

    def _with_problem(self) -> Self:
        from hanoi_judge.reading.formats.pddl import parse_problem

        problem = parse_problem(self.problem or "")
        stated = {
            "disks": len(problem.disks),
            "start": spell(problem.start),
            "goal": spell(problem.goal),
        }
        for name, value in stated.items():
            if getattr(self, name) not in (None, value):
                raise UsageError(f"--{name} contradicts the problem file, which says {value}")
        return replace(self, pegs=len(problem.pegs), **stated)  # type: ignore[arg-type]
