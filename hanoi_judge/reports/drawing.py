"""The pegs as a picture in plain text."""

from collections.abc import Sequence

from rich.cells import cell_len

from hanoi_judge.reports.text import visible

MAX_DRAWN_DISKS = 12


def draw_pegs(stacks: Sequence[Sequence[int]], names: Sequence[str], width: int) -> list[str]:
    """Upright pegs if they fit in `width` columns, or else a line for each, bottom disk first."""
    names, disks = [visible(name) for name in names], sum(map(len, stacks))
    column = max(len(_disk(disks)), *map(cell_len, names)) + 2
    if disks > MAX_DRAWN_DISKS or column * len(stacks) > width:
        margin = max(map(cell_len, names))
        return [
            f"{name}{' ' * (margin - cell_len(name))} | {' '.join(map(str, stack))}".rstrip()
            for name, stack in zip(names, stacks, strict=True)
        ]
    rows = [
        [_disk(stack[level]) if level < len(stack) else "|" for stack in stacks]
        for level in reversed(range(disks))
    ]
    return ["".join(_centred(cell, column) for cell in row).rstrip() for row in (*rows, names)]


def _disk(size: int) -> str:
    return str(size).center(2 * size + 1, "=")


def _centred(text: str, width: int) -> str:
    spare = width - cell_len(text)
    return " " * (spare // 2) + text + " " * (spare - spare // 2)
