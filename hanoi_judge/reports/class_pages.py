"""The pages of a graded batch: an index for the instructor, and a page for each student."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from hanoi_judge.judging.examination import Examination
from hanoi_judge.judging.result import Result
from hanoi_judge.reports.files import write_file
from hanoi_judge.reports.pages import render


@dataclass(frozen=True)
class Entry:
    """One student's submission, or one record of a data set, where `user` is the solver."""

    user: str
    name: str = ""  # to show in place of `user`
    source: str = ""
    result: Result | None = None  # None if nothing was handed in
    points: float | None = None  # the mark that counts, after lateness and overrides
    status: str = ""  # such as "2 days late"; the student sees it
    attention: Sequence[str] = ()  # only the index shows these, so they may name other students
    examine: Callable[[], Examination] | None = None  # called at most once, to draw the replay

    @property
    def label(self) -> str:
        return self.name or self.user

    @property
    def verdict(self) -> str:
        return self.result.verdict if self.result else "missing"


def write_class_pages(
    folder: Path,
    entries: Sequence[Entry],
    title: str = "Graded traces",
    *,
    max_points: float = 100,
    is_data_set: bool = False,
) -> list[str | None]:
    """Write `index.html` and `pages/*.html` into the folder, which is made if need be.

    Returns each entry's page, relative to the folder. In a large data set only a sample of the
    records have one; the rest get None.
    """
    (folder / "pages").mkdir(parents=True, exist_ok=True)
    pages = list(_page_names(entries))
    for entry, page in zip(entries, pages, strict=True):
        write_file(folder / page, render("replay", entry=entry))
    rows = zip(entries, pages, strict=True)
    write_file(folder / "index.html", render("class", title=title, rows=rows))
    return list(pages)


def _page_names(entries: Sequence[Entry]) -> Iterator[str]:
    seen: Counter[str] = Counter()
    for entry in entries:
        plain = unicodedata.normalize("NFKD", entry.user).encode("ascii", "ignore").decode()
        stem = "-".join(re.findall("[a-z0-9]+", plain.lower()))[:60] or "user"
        seen[stem] += 1
        yield f"pages/{stem}_{seen[stem]}.html"
