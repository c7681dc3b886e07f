"""Check one piece of text against the learned wordings, and say what it is."""

import re
from difflib import SequenceMatcher
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from hanoi_judge.reading.columns import Row, Template
from hanoi_judge.reading.script import Aside, Meaning, Statement
from hanoi_judge.reading.signs import is_gap
from hanoi_judge.reading.templates import (
    NAME,
    NUMBER,
    Wordings,
    is_plain,
    shape_of,
    speaks_of_whole,
    template_of,
)
from hanoi_judge.reading.tokens import Tokens, cue_of, is_arrow, is_letter, is_number
from hanoi_judge.reading.vocabulary import Cue

_PROMPT_END = re.compile(r"(?:[^\W\d]|[:?])\W*$")


class Fit(Enum):
    """How well a piece passes for a move."""

    REGULAR = auto()  # it follows a template
    IRREGULAR = auto()  # everyday words of its own, or a worded template with text around it
    DECORATED = auto()  # a template of hardly any words with text around it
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

    def match(self, text: str, tokens: Tokens) -> Match:
        row = tokens.words
        for wording, template in enumerate(self._wordings.templates):
            if len(row) == len(template.pattern) and (
                said := self._read(template, tokens, wording)
            ):
                usual = template.pegs[: self._pegs]
                return Match(said, Fit.REGULAR if said.target in usual else Fit.IRREGULAR)
        if not text.strip():
            return Match(Aside.BLANK)
        links = self._linked_pairs(row)
        plain = is_plain(row, self._main) and not speaks_of_whole(row, self._main)
        recurs = shape_of(row, self._wordings.field_words) in self._wordings.noise
        if links > (1 if plain else 3) and not (recurs and self._wordings.drawn):
            return Match(Aside.CROWDED)
        alone = None if recurs else self._read_alone(tokens)
        if alone and plain:
            return Match(alone, Fit.IRREGULAR)
        if within := self._read_within(text, tokens, recurs):
            return within
        if is_gap(text):
            return Match(Aside.GAP)
        if speaks_of_whole(row, self._main) and not self._is_crowded(row):
            return Match(Aside.TEXT)
        aside = self._aside(row, recurs)
        if alone and links:
            return Match(aside if aside is Aside.BROKEN else Aside.STRAY, Fit.POSSIBLE, alone)
        return Match(aside)

    def _read(
        self, template: Template, tokens: Tokens, wording: int, offset: int = 0
    ) -> Statement | None:
        """The move that the tokens from `offset` on state, if they follow the template."""
        row = tokens.words[offset:]
        for at, fixed in enumerate(template.pattern):
            # A prompt with no line break runs into the first word.
            if (
                fixed
                and fixed != row[at]
                and not (at == 0 and fixed[1:] and row[0].endswith(fixed))
            ):
                return None
        roles = template.disk, template.source, template.target
        disk, source, target = [None if at is None else row[at] for at in roles]
        if template.spellings:
            spelling = dict(template.spellings)
            source, target = spelling.get(source or "", source), spelling.get(target or "", target)
        if not target or not self._are_pegs([source or target, target], template):
            return None
        if disk and is_number(disk) != template.numbers_disks:
            return None
        spans = [None if at is None else tokens.spans[offset + at] for at in roles]
        step = None if template.step is None else row[template.step]
        return Statement(disk, source, target, (spans[0], spans[1], spans[2]), wording, step)

    def _are_pegs(self, names: list[str], template: Template) -> bool:
        """The fewer fixed words vouch for a row, the more its pegs must be like the usual ones."""
        known = [name in self._names or name in template.pegs for name in names]
        if all(known):
            return True
        if not all(name.strip("-").isalnum() for name in names):
            return False
        is_same_kind = all(map(is_number if is_number(template.pegs[0]) else is_letter, names))
        if len(template.fixed_words) > 1:
            return is_same_kind or any(known)
        return is_same_kind and (
            any(known) or template.source is None or self._pegs > len(self._names)
        )

    def _read_alone(self, tokens: Tokens) -> Statement | None:
        """A move in a wording that occurs once, as people type them."""
        row, wordings = tokens.words, self._wordings
        named = sum(word in self._names for word in row)
        if not named:
            return None
        shape = shape_of(row, wordings.field_words)
        template = template_of([row], shape, self._pegs, wordings.numbered)
        if not template or template.is_call or template.source is None:
            return None
        if not all(
            name in self._names or _is_like(name, self._main.pegs[0]) for name in template.pegs
        ):
            return None
        if not template.linked:
            values = shape.count(NUMBER) - wordings.numbered
            is_clear = (
                values == 2 and not wordings.drawn
                if NUMBER in shape_of(template.pegs)
                else named == 2
            )
            if not is_clear:
                return None
        return self._read(template, tokens, 0) if self._names & set(template.pegs) else None

    def _read_within(self, text: str, tokens: Tokens, recurs: bool) -> Match | None:
        """A template with a prompt before it, or a remark after it."""
        row = tokens.words
        for wording, template in enumerate(self._wordings.templates):
            size, words = len(template.pattern), template.fixed_words
            is_worded = sum(not is_arrow(word) for word in words) > 1
            offsets = range(len(row) - size, -1, -1)
            if recurs and not is_worded and (self._wordings.drawn or not words):
                continue
            if not words:  # nothing marks the move off but the end of a prompt
                ends_prompt = offsets and _PROMPT_END.search(text[: tokens.spans[-size][0]][-80:])
                offsets = offsets[: bool(ends_prompt)]
            for offset in offsets:
                said = self._read(template, tokens, wording, offset)
                if not said or not {said.source or said.target, said.target} & self._names:
                    continue
                around = row[:offset] + row[offset + size :]
                is_summary = speaks_of_whole(around) and (
                    NUMBER in shape_of(around) or "all" in row
                )
                if template.disk is not None or not is_summary:
                    return Match(said, Fit.IRREGULAR if is_worded else Fit.DECORATED)
        return None

    def _aside(self, row: Row, recurs: bool) -> Aside:
        named = sum(word in self._names for word in row)
        is_drawing = self._wordings.drawn and NUMBER in shape_of(row)
        if self._is_crowded(row) and not is_drawing:
            return Aside.CROWDED
        usual = [word or NAME for word in self._main.pattern]
        seen = [word if word in usual else NAME if _is_value(word) else word for word in row]
        seen = [NAME if word in self._names and word not in usual else word for word in seen]
        if len(row) > 2 and seen == usual[: len(row)] and not is_drawing:
            return Aside.BROKEN  # it stops short
        if not named or (is_drawing and not self._main.fixed_words):
            return Aside.TEXT
        if SequenceMatcher(None, usual, seen).ratio() >= 0.75 and len(row) > 1:
            is_bare = not self._main.fixed_words
            return Aside.TEXT if recurs and (is_drawing or is_bare) else Aside.BROKEN
        if recurs or is_drawing:
            return Aside.TEXT
        is_directed = any(cue_of(word) & (Cue.TO | Cue.FROM) for word in row if word != "a")
        is_only_pegs = named == len(row) and not (named == self._pegs == len(set(row)))
        return (
            Aside.STRAY
            if is_only_pegs or (is_directed and is_plain(row, self._main))
            else Aside.TEXT
        )

    def _is_crowded(self, row: Row) -> bool:
        named = [word for word in row if word in self._names]
        words = [word for word in row if not is_arrow(word)]
        enough = 2 * self._pegs + 1 if named and is_number(named[0]) else 4
        return len(named) >= max(enough, len(words) / 2)

    def _linked_pairs(self, row: Row) -> int:
        """How many times one peg is joined to the next by `to` or an arrow."""
        pegs = [at for at, word in enumerate(row) if word in self._names]
        count, used = 0, -1
        for one, other in pairwise(pegs):
            between = row[one + 1 : other]
            is_linked = any(cue_of(word) & (Cue.TO | Cue.BACKWARDS) for word in between)
            if one > used and is_linked and len(between) <= 4:
                count, used = count + 1, other
        return count


def _is_value(word: str) -> bool:
    return is_number(word) or is_letter(word)


def _is_like(name: str, usual: str) -> bool:
    return is_number(name) if is_number(usual) else is_letter(name) and is_letter(usual)
