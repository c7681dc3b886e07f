"""Rows as a table for the terminal, or as CSV."""

import csv
import io
import sys
from collections.abc import Iterable, Sequence

from hanoi_judge.reports.text import visible

Row = Sequence[object]

VERDICT_STYLES = {
    "optimal": "bold green",
    "suboptimal": "bold cyan",
    "wrong_target": "bold yellow",
    "incomplete": "bold yellow",
    "illegal": "bold red",
    "unreadable": "bold magenta",
}


def sheet_cell(value: object) -> object:
    """A value that no spreadsheet will take for a formula."""
    if not isinstance(value, str):
        return value
    text = visible(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def to_csv(header: Sequence[str], rows: Iterable[Row]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(sheet_cell, row) for row in (header, *rows))
    return text.getvalue()


def print_table(header: Sequence[str], rows: Sequence[Row]) -> None:
    """Aligned columns, numbers to the right. Rich's own tables take milliseconds a row."""
    from rich.cells import cell_len
    from rich.console import Console
    from rich.style import Style
    from rich.text import Text

    cells = [[_shown(value) for value in row] for row in (header, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    is_numeric = [
        any(isinstance(row[at], int | float) for row in rows) for at in range(len(header))
    ]
    console = Console()
    is_styled = console.is_terminal and not console.no_color and console.color_system is not None
    for number, row in enumerate(cells):
        line = []
        for text, width, right, title in zip(row, widths, is_numeric, header, strict=True):
            padding = " " * (width - cell_len(text))
            style = VERDICT_STYLES.get(text) if title == "verdict" and number else None
            if is_styled and (style or not number):
                text = Style.parse(style or "bold").render(text)
            line.append(padding + text if right else text + padding)
        shown = "  ".join(line).rstrip()
        if console.is_terminal:  # a row that wraps is harder to read than one cut short
            console.print(Text.from_ansi(shown), no_wrap=True, overflow="ellipsis")
        else:
            sys.stdout.write(shown + "\n")


def _shown(value: object) -> str:
    if value is None:
        return "-"
    return f"{value:g}" if isinstance(value, float) else visible(str(value)).replace("\t", " ")
