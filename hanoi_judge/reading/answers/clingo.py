"""clingo's answer sets, whose atoms come in any order and carry their own time."""

import re
from dataclasses import replace

from hanoi_judge.reading.answers.passages import MAX_CANDIDATES, Passage

_ANSWER_SET = re.compile(r"^Answer: \d+(?: \(.*\))?\r?\n((?:[a-z_]\w*\(.*\n?)++)", re.MULTILINE)
_ARGUMENT = r"\w{1,20}(?:\(\w{1,20}\))?"
_ATOM = re.compile(rf"\bmove\w{{0,20}}\(((?:{_ARGUMENT},? ?){{2,4}}+)\)(?:,(\d{{1,20}})\))?")
_QUIET_OUTPUT = re.compile(r"((?:[a-z_]\w*\(.*\n)++)(?:SATISFIABLE|OPTIMUM FOUND)\s*")
_ONLY_ATOMS = re.compile(r"((?:\s*+move\(\w++(?:,\w++){3}\)\.?){2,}+)\s*")


def answer_sets(text: str) -> list[Passage]:
    """Each answer set, as its `move` atoms in the order of their time argument."""
    bare = _QUIET_OUTPUT.fullmatch(text) or _ONLY_ATOMS.fullmatch(text)
    found = [bare] if bare else list(_ANSWER_SET.finditer(text))[-MAX_CANDIDATES:]
    answers = (Passage(text).part(*atoms.span(1)) for atoms in found)
    return list(filter(None, map(_in_order, answers)))


def _in_order(answer: Passage) -> Passage | None:
    atoms = [
        [*re.findall(r"(\w+)\)?(?:,|$)", atom[1]), *filter(None, [atom[2]])]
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
