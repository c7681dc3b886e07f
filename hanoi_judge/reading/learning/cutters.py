"""Ways to cut a text whose moves do not stand one to a line."""

import re
from collections.abc import Iterator

from hanoi_judge.reading.content import from_utf8, to_utf8
from hanoi_judge.reading.text.pieces import Cutter
from hanoi_judge.reading.text.tokens import is_arrow, is_number, tokenize
from hanoi_judge.reading.text.vocabulary import PEG_NAMES

_CLOSERS = rb"\])}"
_VALUE = rb"(?<![A-Za-z0-9])(?:[A-Za-z]|\d++)(?![A-Za-z0-9])"
_WORD = rb"[\w\x80-\xff]++"
# A line with an empty pile is a position, and stays whole.
_POSITION = rb"(?:(?<![^\n])|[^\[\d]{0,80}\n)[^\n]{0,80}?\[\][^\n]{0,80}+(?:\n|\Z)"
_LINK = rb"(?:[^\w\r\n\x80-\xff]|to |\xe2..)++"  # the last is an arrow in UTF-8
_PROMPT = rb"(?<![^\n])[^\n\d]{3,200}?[a-z] ?[?:]"
_GLUE = rb"[^\w\r\n]{0,12}+"


def after_any(characters: bytes, across_lines: bool = False) -> Cutter:
    stops = characters if across_lines else characters + rb"\r\n"
    ending = b"" if across_lines else rb"\r\n|"
    return re.compile(b"%s|[^%s]*+(?:%s[%s])|(?s:.+)" % (_POSITION, stops, ending, stops)).findall


def after(pattern: bytes, across_lines: bool = False) -> Cutter:
    line_end = b"" if across_lines else rb"|\r\n?|\n"
    return re.compile(b"%s|(?s:.*?)(?:%s%s)|(?s:.+)" % (_POSITION, pattern, line_end)).findall


BY_BRACKETS = after_any(_CLOSERS, across_lines=True)


def cutters(sample: bytes) -> Iterator[Cutter]:
    """Cuts at the marks and words that the sample repeats, the most natural first."""
    separators = (_CLOSERS, b";", b",", rb"\|", rb"\t", b"/", b",;")
    yield from (after_any(s) for s in separators if re.search(b"[%s]" % s, sample))
    for pattern in (rb"\.(?!\d)", rb"<br\W*?>|[\\/]n", rb"[,;.](?!\d)|\b(?:then|and)\b", rb"  +"):
        if re.search(pattern, sample):
            yield after(pattern)
    yield after(rb"[%s]|[;\t]|  +" % _CLOSERS)
    yield after(rb" (?=\d++[.)] ?\D)")  # a numbered list
    yield BY_BRACKETS
    yield after_any(b" ")

    for word in _repeated_words(from_utf8(sample)):
        for ahead in (word, rb"(?<!\d)\d++[.):] ?" + word, rb"\d[.):] ?" + word):
            yield after(rb"(?s:.)(?=%s)" % ahead)
            yield after(rb"(?s:.)(?=%s)" % ahead, across_lines=True)


def counting_cutters() -> Iterator[Cutter]:
    """With nothing to mark where a move ends, count values, words or characters."""
    for more in (1, 2):
        yield after(rb"%s(?:[^\r\n]{1,16}?%s){%d}" % (_VALUE, _VALUE, more))
        yield after(rb"%s|%s(?:%s%s){%d}" % (_PROMPT, _WORD, _LINK, _WORD, more))
        yield after(rb"%s|[A-Za-z0-9](?:%s[A-Za-z0-9]){%d}" % (_PROMPT, _GLUE, more))


def _repeated_words(sample: str) -> list[bytes]:
    """The words that may open a move: those that recur about the most, in order of appearance."""
    row, spans = tokenize(sample[:2000])
    raw = [sample[slice(*span)] for w, span in zip(row, spans, strict=True) if not is_number(w)]
    words = dict.fromkeys(
        word
        for word in raw
        if not is_arrow(word) and not _names_pegs(word.lower()) and len(to_utf8(word)) > 1
    )
    counts = {word: sample.count(word, 0, 2000) for word in words}  # it may run into another
    most = max(counts.values(), default=0)
    frequent = [word for word, count in counts.items() if count >= max(2, most / 2.5)]
    return [b"(?i:%s)" % re.escape(to_utf8(word)) for word in frequent[:4]]


def _names_pegs(word: str) -> bool:
    return word in PEG_NAMES or re.fullmatch("[a-cx-z]{2}", word) is not None
