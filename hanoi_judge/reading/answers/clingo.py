"""clingo's answer sets, whose atoms come in any order and carry their own time."""

import re
from dataclasses import replace

from hanoi_judge.reading.answers.passages import MAX_CANDIDATES, Passage

_ANSWER_SET = re.compile(r"^Answer: \d+(?: \(.*\))?\r?\n(?=.*\w\()(.*)", re.MULTILINE)
_ATOM = re.compile(r"\bmove\w{0,20}\(([\w, ]{1,80})\)(?:,(\d{1,20})\))?", re.IGNORECASE)
_ONLY_ATOMS = re.compile(r"(?:\s*+move\(\w++(?:,\w++){3}\)\.?){2,}+\s*")


def answer_sets(text: str) -> list[Passage]:
    """Each answer set, as its `move` atoms in the order of their time argument."""
    whole = Passage(text)
    spans = [found.span(1) for found in _ANSWER_SET.finditer(text)][-MAX_CANDIDATES:]
    spans = [(0, len(text))] if _ONLY_ATOMS.fullmatch(text) else spans
    return [ordered for span in spans if (ordered := _in_order(whole.part(*span)))]


def _in_order(answer: Passage) -> Passage | None:
    atoms = [
        [*atom[1].replace(" ", "").split(","), *filter(None, [atom[2]])]
        for atom in _ATOM.finditer(answer.text)
    ]
    columns = list(zip(*atoms, strict=False))
    numeric = [at for at, column in enumerate(columns) if all(map(str.isdecimal, column))]
    if not numeric:
        return None
    time = max(reversed(numeric), key=lambda at: len(set(columns[at])))
    if len(set(columns[time])) < len(atoms):
        fault = f"the answer set on line {answer.first_line} has two moves at the same time"
        return replace(answer, fault=fault)
    atoms.sort(key=lambda arguments: int(arguments[time]))
    moves = (f"move({','.join(arguments[:time] + arguments[time + 1 :])})" for arguments in atoms)
    return replace(answer, text=" ".join(moves), is_list=True)
