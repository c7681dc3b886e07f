"""The trace's own spelling of each peg, for reports."""

from hanoi_judge.puzzle.model import PEG_LETTERS
from hanoi_judge.puzzle.moves import NO_SUCH_PEG
from hanoi_judge.reading.naming.pegs import PegMap
from hanoi_judge.reading.options import Options
from hanoi_judge.reading.script import Script, Statement


def peg_labels(
    script: Script, said: dict[str, Statement], pegs: PegMap, options: Options
) -> list[str]:
    if options.peg_names:
        return list(options.peg_names)
    names = {at: name for name, at in reversed(pegs.positions.items()) if at != NO_SUCH_PEG}
    unspelled = {name: at for at, name in names.items() if not name.isdecimal()}
    for symbol, statement in said.items():
        for name, span in zip(statement[1:3], statement.spans[1:], strict=True):
            if name in unspelled and span and script.anchors is None:
                names[unspelled.pop(name)] = script.pieces.distinct[ord(symbol)][slice(*span)]
        if not unspelled:
            break
    names |= {at: name.upper() for name, at in unspelled.items() if len(name) == 1}
    if all(len(name) == 1 for name in names.values()) and not "".join(names.values()).islower():
        names = {at: name.upper() for at, name in names.items()}  # typed in either case
    return [names.get(at) or _label_like(names, at) for at in range(options.pegs)]


def _label_like(names: dict[int, str], at: int) -> str:
    """A name for a peg that the trace never mentions, in the style of those that it does."""
    known, name = next(iter(names.items()), (0, "A"))
    if name.isdecimal():
        return str(int(name) + at - known)
    in_sequence = all(len(n) == 1 and ord(n) - k == ord(name[0]) - known for k, n in names.items())
    return chr(ord(name) + at - known) if in_sequence else PEG_LETTERS[at]
