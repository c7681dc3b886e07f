"""Check one piece of text against the learned wordings, and say what it is."""

import re
from dataclasses import replace
from difflib import SequenceMatcher
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from hanoi_judge.reading.learning.columns import Row
from hanoi_judge.reading.learning.shapes import NAME, NUMBER, shape_of
from hanoi_judge.reading.learning.template import Template
from hanoi_judge.reading.learning.wordings import (
    Wordings,
    is_plain,
    speaks_of_whole,
    template_of,
)
from hanoi_judge.reading.script import Aside, Meaning, Statement
from hanoi_judge.reading.text.signs import is_gap
from hanoi_judge.reading.text.tokens import Tokens, cue_of, is_arrow, is_letter, is_number
from hanoi_judge.reading.text.vocabulary import (
    DISK_WORDS,
    DISKS_WORDS,
    LINKS,
    PEG_NAMES,
    VERBS,
    Cue,
)

_TITLE = re.compile(r"^\s*[#/]|:\W*$")
_QUESTION = re.compile(r"(?i)[?？]|\b(?:enter|how many|input)\b")
_PROMPT_END = re.compile(r"(?:[^\W\d]|[:?])\W*$")


class Fit(Enum):
    """How well a piece passes for a move."""

    REGULAR = auto()  # it follows a template
    IRREGULAR = auto()  # everyday words of its own, or a template with text around it
    DECORATED = auto()  # a template of hardly any words with text before it
    QUOTED = auto()  # a worded template in the midst of a sentence
    POSSIBLE = auto()  # two linked pegs among unknown words
    NONE = auto()


class Match(NamedTuple):
    meaning: Meaning
    fit: Fit = Fit.NONE
    otherwise: Meaning = Aside.TEXT  # what it is if its neighbours overrule `meaning`


class Matcher:
    def __init__(self, wordings: Wordings, pegs: int) -> None:
        self._wordings, self._pegs = wordings, pegs
        self._main, self._names = wordings.templates[0], wordings.peg_names
        kinds = (kind for kind in (is_number, is_letter) if kind(self._main.pegs[0]))
        self._is_kind = next(kinds, PEG_NAMES.__contains__)

    def match(self, text: str, tokens: Tokens) -> Match:
        for wording, template in enumerate(self._wordings.templates):
            is_whole = len(tokens.words) == len(template.pattern)
            if is_whole and (said := self._read(template, tokens, wording)):
                # A bare `3 7` above the moves may be the number of disks and of moves.
                is_total = not template.linked and said.target not in template.pegs[: self._pegs]
                is_total = is_total and is_number(said.target) and int(said.target) > self._pegs + 1
                return Match(said, Fit.IRREGULAR if is_total else Fit.REGULAR)
        return self._match_odd(text, tokens) if text.strip() else Match(Aside.BLANK)

    def _match_odd(self, text: str, tokens: Tokens) -> Match:
        row = tokens.words
        links, is_summary = self._linked_pairs(row), speaks_of_whole(row, self._main)
        plain = is_plain(row, self._main) and not is_summary
        recurs = shape_of(row, self._wordings.field_words) in self._wordings.noise
        within = self._read_within(text, tokens, recurs)
        if self._is_crowded(row, links, bool(within) or plain, bool(within)):
            return Match(Aside.CROWDED)
        alone = None if recurs else self._read_alone(tokens)
        if alone and plain:
            return Match(alone, Fit.IRREGULAR)
        if within:
            return within
        if is_gap(text):
            return Match(Aside.GAP)
        if is_summary:  # among the moves, `Move 2 disks from A to B` may be meant as one
            is_order = links and not recurs and is_plain(tuple(set(row) - DISKS_WORDS), self._main)
            return Match(Aside.STRAY if is_order and not _TITLE.search(text) else Aside.TEXT)
        aside = self._aside(row, recurs)
        if alone and links:
            return Match(aside if aside is Aside.BROKEN else Aside.STRAY, Fit.POSSIBLE, alone)
        return Match(aside)

    def _read(
        self, template: Template, tokens: Tokens, wording: int = 0, offset: int = 0
    ) -> Statement | None:
        """The move that the tokens from `offset` on state, if they follow the template."""
        row = tokens.words[offset:]
        for at, fixed in enumerate(template.pattern):
            # A prompt with no line break runs into the first word.
            if fixed and fixed != row[at] and (at or len(fixed) < 2 or not row[0].endswith(fixed)):
                return None
        roles = template.disk, template.source, template.target
        disk, source, target = [None if at is None else row[at] for at in roles]
        if template.spellings:
            spelling = dict(template.spellings)
            source, target = spelling.get(source or "", source), spelling.get(target or "", target)
        if not target or not self._are_pegs(source or target, target, template):
            return None
        if disk and is_number(disk) != template.numbers_disks:
            return None
        spans = [None if at is None else tokens.spans[offset + at] for at in roles]
        step = None if template.step is None else row[template.step]
        return Statement(disk, source, target, (spans[0], spans[1], spans[2]), wording, step)

    def _are_pegs(self, source: str, target: str, template: Template) -> bool:
        """The fewer fixed words vouch for a row, the more its pegs must be like the usual ones."""
        # Any word of two letters splits into a pair, so only the usual letters will do there.
        seen = (
            template.pegs
            if template.fixed_words or is_number(target)
            else template.pegs[: self._pegs]
        )
        known = [name in self._names or name in seen for name in (source, target)]
        if all(known):
            return True
        if not (source + target).replace("-", "").isalnum():
            return False
        is_same_kind = self._is_kind(source) and self._is_kind(target)
        if len(template.fixed_words) > 1:
            return is_same_kind or any(known)
        is_unseen = template.source is None or len(self._names) < self._pegs
        return is_same_kind and (any(known) or is_unseen)

    def _read_alone(self, tokens: Tokens) -> Statement | None:
        """A move in a wording that occurs once, as people type them."""
        row, wordings = tokens.words, self._wordings
        named = [word for word in row if word in self._names]
        shape = shape_of(row, wordings.field_words)
        numbers = shape.count(NUMBER) - wordings.numbered
        if not named or numbers > (3 if self._is_kind is is_number else 1) + (len(row) > 4):
            return None
        template = template_of([row], shape, self._pegs, wordings.numbered)
        if not template or template.is_call or self._names.isdisjoint(template.pegs):
            return None
        if not all(name in self._names or self._is_kind(name) for name in template.pegs):
            return None
        if self._is_kind is is_number:
            is_clear = template.linked or (numbers == 2 and not wordings.drawn)
        else:
            is_linked = self._linked_pairs(row) or "from" in row
            is_label_row = len(row) > 2 and all(map(is_letter, row))  # under a drawing
            is_clear = (len(named) == 2 and not is_label_row) or (
                template.linked and bool(is_linked)
            )
        return self._read(template, tokens) if is_clear else None

    def _read_within(self, text: str, tokens: Tokens, recurs: bool) -> Match | None:
        """A template with a prompt before it, or a remark after it."""
        row = tokens.words
        for wording, template in enumerate(self._wordings.templates):
            size, words = len(template.pattern), template.fixed_words
            is_worded = sum(not is_arrow(word) for word in words) > 1
            head = replace(template, pattern=template.pattern[: template.last_field + 1])
            is_headed = template.linked and size > len(head.pattern) <= len(row)
            if is_headed and (said := self._read(head, tokens, wording)):
                return Match(said, Fit.REGULAR)  # only what follows the move differs
            if recurs and not is_worded and (self._wordings.drawn or not words):
                continue
            offsets = range(len(row) - size, -1, -1)
            if offsets and not words:  # nothing marks the move off but the end of a prompt
                prompt = text[: tokens.spans[-size][0]][-80:]
                offsets = offsets[: bool(_PROMPT_END.search(prompt))]
            for offset in offsets:
                said = self._read(template, tokens, wording, offset)
                if not said or self._names.isdisjoint([said.source, said.target]):
                    continue
                if is_worded and any(
                    self._read(template, tokens, 0, at) for at in range(offset - size + 1)
                ):
                    return Match(Aside.CROWDED)
                if is_worded and not recurs and _is_in_sentence(text, tokens, offset):
                    return Match(Aside.STRAY, Fit.QUOTED, said)
                said = said._replace(prompted=offset > 0)
                is_asked = _QUESTION.search(text, 0, tokens.spans[offset][0])
                if is_asked and offset + size == len(row):
                    return Match(said, Fit.REGULAR)
                around = row[:offset] + row[offset + size :]
                is_counted = NUMBER in shape_of(around) or "all" in around
                if template.disk is not None or not (speaks_of_whole(around) and is_counted):
                    return Match(said, Fit.DECORATED if offset and not is_worded else Fit.IRREGULAR)
                return Match(Aside.TEXT, Fit.POSSIBLE, said)
        return None

    def _aside(self, row: Row, recurs: bool) -> Aside:
        named = sum(word in self._names for word in row)
        is_drawing = self._wordings.drawn and NUMBER in shape_of(row)
        fixed, usual = self._main.fixed_words, [word or NAME for word in self._main.pattern]
        seen = [NAME if self._is_value(word) and word not in fixed else word for word in row]
        if len(row) > 2 and " ".join(usual).startswith(" ".join(seen)) and not is_drawing:
            return Aside.BROKEN  # it stops short
        if len(row) == 1 and len(row[0]) == 2 and self._names.issuperset(row[0]) and not recurs:
            return Aside.STRAY
        is_bare_move = not fixed and len(row) == len(usual) and self._is_value(row[0])
        if is_bare_move and named and not is_drawing and not is_plain(row):
            return Aside.BROKEN
        if not named and not fixed and len(row) == len(usual) and all(map(self._is_kind, row)):
            return Aside.STRAY
        if not named or is_drawing or (recurs and not fixed):
            return Aside.TEXT
        is_alike = len(row) > 1 and SequenceMatcher(None, usual, seen).ratio() >= 0.75
        if is_alike and not (fixed and set(fixed).isdisjoint(row)):
            return Aside.BROKEN
        is_order = not VERBS.isdisjoint(row) and not DISK_WORDS.isdisjoint(row)
        if is_order and NUMBER in shape_of(row) and is_plain(row) and not recurs:
            return Aside.BROKEN
        is_directed = any(cue_of(word) & (Cue.TO | Cue.FROM) for word in row if word != "a")
        is_only_pegs = named == len(row) and not named == self._pegs == len(set(row))
        is_doubtful = is_only_pegs or (is_directed and is_plain(row, self._main))
        return Aside.STRAY if (is_doubtful or is_order) and not recurs else Aside.TEXT

    def _is_value(self, word: str) -> bool:
        return word in self._names or is_number(word) or is_letter(word)

    def _is_crowded(self, row: Row, links: int, is_move_like: bool, holds_move: bool) -> bool:
        """Whether the row has pegs enough for several moves, and is no picture of a position."""
        shape = shape_of(row)
        if (
            self._wordings.drawn
            and NUMBER in shape
            and not (links and self._main.linked and holds_move)
        ):
            return False
        if links > (1 if is_move_like else 3):
            return True
        named = sum(word in self._names for word in row)
        if self._is_kind is is_number:  # a position names each peg and each disk once
            is_bare = not self._main.fixed_words and shape.count(NUMBER) == len(row) > 3
            enough = 4 if is_bare and len(set(row)) < len(row) else 2 * self._pegs + 1
        else:
            enough = 4
        is_worded_move = holds_move and self._main.linked
        return not is_worded_move and named >= max(enough, sum(not is_arrow(w) for w in row) / 2)

    def _linked_pairs(self, row: Row) -> int:
        """How many times one peg is joined to the next by `to` or an arrow."""
        pegs = [at for at, word in enumerate(row) if word in self._names]
        count, used = 0, -1
        for one, other in pairwise(pegs):
            between = row[one + 1 : other]
            is_linked = any(cue_of(word) & LINKS for word in between)
            if one > used and is_linked and len(between) <= 4:
                count, used = count + 1, other
        return count


def _is_in_sentence(text: str, tokens: Tokens, at: int) -> bool:
    """Whether a sentence leads up to this token, as in `so we move disk 2 from A to C`."""
    start = tokens.spans[at][0]
    runs_on = re.search(r"[\w,] $", text[max(0, start - 2) : start]) and text[start].islower()
    return bool(runs_on) and sum(not is_plain((word,)) for word in tokens.words[:at]) > 0
