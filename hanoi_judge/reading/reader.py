"""The reader's one entry point: submitted bytes in, runs of moves out."""

import re
from pathlib import PurePath

from hanoi_judge.reading.answers.choice import final_answer, read_answer
from hanoi_judge.reading.answers.clingo import answer_sets
from hanoi_judge.reading.answers.passages import looks_like_answer
from hanoi_judge.reading.content import Content, from_utf8
from hanoi_judge.reading.files.documents import MAX_DOCUMENT_BYTES, open_document
from hanoi_judge.reading.formats.detection import find_script
from hanoi_judge.reading.interpretation import Reading, interpret, no_moves_in
from hanoi_judge.reading.options import Options
from hanoi_judge.reading.text.signs import has_code

HEAD_BYTES = 1 << 15
SOURCE_SUFFIXES = re.compile(r"\.(?:py|c|cc|cpp|h|java|js|ts|cs|go|rs|rb|hs|kt|php|swift|scala)")


def read(content: Content, options: Options, name: str = "", drafts: bool = False) -> Reading:
    """Raises `UnreadableError`, naming the cause, where the moves cannot be had for certain."""
    document = open_document(content, options.encoding)
    head = from_utf8(document.text.read(0, HEAD_BYTES))
    if SOURCE_SUFFIXES.fullmatch(PurePath(name).suffix) and has_code(head):
        raise no_moves_in(head)
    if document.text.size <= MAX_DOCUMENT_BYTES:
        is_answer = document.is_reply or looks_like_answer(head)
        if (
            is_answer
            or "Answer: " in head
            or "SATISFIABLE" in head
            or head.lstrip().startswith("move(")
        ):
            text = from_utf8(document.text.read())
            if models := answer_sets(text):
                return final_answer(models, [], options, drafts, "the last answer set")
            if is_answer:
                return read_answer(document, text, options, drafts)
    if script := find_script(document.text, options):
        return interpret(script, options)
    raise no_moves_in(head)
