"""How a trace was read: the template, the pegs, and each line that was set aside."""

import re
from itertools import islice
from typing import TypedDict

from hanoi_judge.puzzle.model import PEG_LETTERS
from hanoi_judge.reading.trace import Trace
from hanoi_judge.reports.text import visible

MAX_LISTED = 10_000


class AsideLine(TypedDict):
    line: int
    text: str


class Explanation(TypedDict):
    templates: list[str]
    pegs: dict[str, str]
    pegs_mapped: str
    set_aside: list[AsideLine]
    not_listed: int


def explanation_fields(trace: Trace) -> Explanation:
    script = trace.script
    entries = [match.start() for match in islice(re.finditer(rb"[^m ]", script.kinds), MAX_LISTED)]
    return Explanation(
        templates=script.templates,
        pegs=dict(zip(PEG_LETTERS, trace.peg_labels, strict=False)),
        pegs_mapped=trace.pegs.how,
        set_aside=[AsideLine(line=p.line, text=p.piece.strip()) for p in script.places(entries)],
        not_listed=script.set_aside - len(entries),
    )


def explanation_text(explanation: Explanation) -> str:
    pegs = ", ".join(f"{name} = {letter}" for letter, name in explanation["pegs"].items())
    asides = explanation["set_aside"]
    lines = [
        *(f"template: {template}" for template in explanation["templates"]),
        f"pegs: {pegs} ({explanation['pegs_mapped']})",
        f"set aside: {len(asides) + explanation['not_listed']:,}",
        *(f"{aside['line']:>4} | {aside['text']}" for aside in asides),
        *([f"and {explanation['not_listed']:,} more"] if explanation["not_listed"] else []),
    ]
    return "\n".join(f"  {visible(line)}" for line in lines)
