"""A piece of text as numbers, words and arrows. Case, spacing and punctuation fall away."""

import html
import re
import unicodedata
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

from hanoi_judge.reading.text.vocabulary import CUES, DIRECTED, NUMBERS, PEG_NAMES, Cue

MAX_PIECE_CHARS = 4096
MAX_DIGITS = 30
ARROW_TAIL = "--"

Span = tuple[int, int]

# Scripts without spaces give a token for each character.
_UNSPACED = r"\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
_HANGUL = r"\uac00-\ud7af"
_LOWER = rf"(?:[^\W\d_A-Z{_UNSPACED}{_HANGUL}]|[\u0300-\u036f\u0900-\u0963])"
_ARROW_PARTS = r"\-<>=~–—−─＜＞－＝»«"
TERMINAL_CODE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")
_TOKEN = re.compile(
    rf"""{TERMINAL_CODE.pattern}
    | (?P<token>
        (?: ^ | (?<=[a-z][ ]) | (?<=[,\[(]) | (?<=,[ ]) ) -\d+ (?![->=])
      | \d+ (?:\.0\b(?!\.))?
      | (?:from|to)(?=[A-Z][a-z])
      | [A-Z](?=to\b|to[A-Z]) | [A-Z]?{_LOWER}+ | [A-Z]+(?!{_LOWER})
      | [{_HANGUL}]+ | [\udc80-\udcff]+ | [{_UNSPACED}\0←-⇿➔-➾⟵-⟿⬅⮕▶►◀◄👉👈]
      | [{_ARROW_PARTS}]+
    )""",
    re.VERBOSE,
)
_BRACKETED = re.compile(r"<(\w{1,20})>")
_ENTITY = re.compile(r"&#?\w{2,8};")
_KEYS = {
    word: "from" if CUES[word] is Cue.FROM else "to"
    for word in PEG_NAMES & CUES.keys()
    if CUES[word] & DIRECTED and word[1:]
}
_VALUE_FOLLOWS = re.compile(r"""["']? ?[:=](?: ?["']| \w|\w\b)""")
_SHAFT = re.compile(r"[-=~–—−─]+")
_LABELLED_ARROW = re.compile(r"(?:(?<= )|(?=[-=─]{2}))([-=─]+)[(\[]?\d+[)\]]?\1>")
_BACKWARDS = re.compile(r"[<«←⇐⟵⟸⬅↤⇦⇠↩◀◄👈]")
_FORWARDS = re.compile(r"[>»→⇒⟶⟹⮕↦⇨⇢↪⟼➔-➾▶►👉]")


class Tokens(NamedTuple):
    words: tuple[str, ...]
    spans: tuple[Span, ...]

    def with_keys_as_cues(self, piece: str) -> "Tokens":
        """In `"source": "A"` or `dst=C` the word is no name of a peg, but says what follows."""
        words = (
            _KEYS[word] if word in _KEYS and _VALUE_FOLLOWS.match(piece, end) else word
            for word, (_, end) in zip(self.words, self.spans, strict=True)
        )
        return Tokens(tuple(words), self.spans)

    def without(self, dropped: frozenset[str]) -> "Tokens":
        kept = [word not in dropped for word in self.words]
        return Tokens(tuple(compress(self.words, kept)), tuple(compress(self.spans, kept)))


@lru_cache(maxsize=8192)
def tokenize(piece: str, split_pairs: bool = False) -> Tokens:
    """With `split_pairs`, a word of two characters such as `AC` is two tokens."""
    words: list[str] = []
    spans: list[Span] = []
    for match in _TOKEN.finditer(_unmarked(piece)):
        raw, (start, end) = match["token"], match.span()
        if not raw or not (word := fold(raw) or _shaft_before_label(piece, start)):
            continue
        if split_pairs and len(raw) == 2 and raw.isalnum() and word not in CUES:
            words += fold(raw[0]), fold(raw[1])
            spans += (start, start + 1), (start + 1, end)
        else:
            words.append(word)
            spans.append((start, end))
    return Tokens(tuple(words), tuple(spans))


def words_of(text: str) -> tuple[str, ...]:
    """Of a text that may be too long to read in full."""
    return tokenize(text[:MAX_PIECE_CHARS]).words


def _shaft_before_label(piece: str, start: int) -> str:
    """The dashes that open `--2-->` are kept: they show that the number is no peg."""
    return ARROW_TAIL if _LABELLED_ARROW.match(piece, start) else ""


def _unmarked(piece: str) -> str:
    """Without HTML's escapes and the brackets that look like arrows, but with its length kept."""
    piece = _BRACKETED.sub(r" \1 ", piece)
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]).ljust(len(entity[0])), piece)


@lru_cache(maxsize=8192)
def fold(raw: str) -> str:
    """The one spelling of a token; empty for a line of dashes."""
    word = unicodedata.normalize("NFKC", raw).casefold().removesuffix(".0")
    if is_number(word):
        return str(int(word)) if len(word) <= MAX_DIGITS else "9" * MAX_DIGITS
    return "" if _SHAFT.fullmatch(word) else NUMBERS.get(word, word)


def is_number(word: str) -> bool:
    return word.removeprefix("-").isdecimal()


def is_letter(word: str) -> bool:
    """Whether this is a single letter of an alphabet, as pegs and disks are often named."""
    return len(word) == 1 and word.islower()


@lru_cache(maxsize=8192)
def cue_of(word: str) -> Cue:
    if _FORWARDS.search(word):
        return Cue.TO
    return Cue.BACKWARDS if _BACKWARDS.search(word) else CUES.get(word, Cue.NONE)


def is_arrow(word: str) -> bool:
    return word not in CUES and bool(cue_of(word))
