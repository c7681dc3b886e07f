"""Who is in the class. A student is known by ids alone: names repeat."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from hanoi_judge.classroom.sheets import Row, Sheet, cell_text, id_in, plain_heading, read_sheet
from hanoi_judge.errors import UsageError
from hanoi_judge.store.users import user_key

NAME_HEADINGS = "name", "fullname", "studentname", "student", "students", "names"


@dataclass(frozen=True)
class Student:
    id: str
    name: str = ""
    other_ids: Sequence[str] = ()


class Roster:
    def __init__(self, students: Sequence[Student] = ()) -> None:
        self.students = students
        others = [(key, s) for s in students for key in set(map(user_key, s.other_ids))]
        owners = Counter(key for key, _ in others)
        self._by_key = {key: student for key, student in others if owners[key] == 1}
        self._by_key |= {user_key(student.id): student for student in students}

    def find(self, user: str) -> Student | None:
        return self._by_key.get(user_key(user))

    def key(self, user: str) -> str:
        """The same for all of one person's ids."""
        student = self.find(user)
        return user_key(student.id if student else user)

    def admits(self, user: str) -> bool:
        """Where there is no roster, anyone may take part."""
        return not self.students or self.find(user) is not None


def read_roster(path: Path, encoding: str | None = None) -> Roster:
    """From a gradebook export, any CSV with a column of ids, or a bare list of them."""
    students: dict[str, Student] = {}
    for student in _students(read_sheet(path, encoding)):
        if (first := students.setdefault(user_key(student.id), student)).name != student.name:
            raise UsageError(f"{path}: {first.name} and {student.name} share the id {student.id}")
    if not students:
        raise UsageError(f"{path} lists no students")
    return Roster(list(students.values()))


def _students(sheet: Sheet) -> Iterator[Student]:
    if id_columns := sheet.id_columns:
        yield from _tabled(sheet, id_columns)
    elif len(sheet.header) == 1:
        is_titled = plain_heading(sheet.header[0].text) in NAME_HEADINGS
        yield from (Student(row[0].text) for row in [sheet.header, *sheet.rows][is_titled:])
    else:
        raise UsageError(f"{sheet.path} needs a column of ids headed `id`; {sheet.listing}")


def _tabled(sheet: Sheet, id_columns: Sequence[int]) -> Iterator[Student]:
    given = sheet.columns_named("firstname", "lastname")
    name_columns = sheet.columns_named(*NAME_HEADINGS)[:1] or given

    def texts(row: Row, columns: Sequence[int]) -> list[str]:
        return [text for column in columns if (text := cell_text(row, column))]

    has_begun = False  # Canvas has rows such as "Points Possible" above the students
    for row in sheet.rows:
        name = " ".join(texts(row, name_columns))
        if ids := [id_in(text) for text in texts(row, id_columns)]:
            has_begun = True
            yield Student(ids[0], name, ids[1:])
        elif name and has_begun:
            raise UsageError(f"{sheet.path}: line {sheet.line_of(row)} gives {name} no id")
