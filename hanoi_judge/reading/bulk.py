"""NumPy shortcuts for cutting very long texts. They change the speed, never the result."""

import numpy as np

from hanoi_judge.reading.pieces import Symbols

WORD = 8
MAX_WORDS = 16
MAX_KNOWN = 4096
SLOT_BITS = 16


def blur_long_numbers(block: bytes) -> bytes:
    """Turn numbers of four digits or more into nines, so that counted lines come to be alike."""
    data = np.frombuffer(block, np.uint8).copy()
    digit = data - ord("0") < 10
    four = digit[:-3] & digit[1:-2] & digit[2:-1] & digit[3:]
    inside = np.zeros(data.size, bool)
    for shift in range(4):
        inside[shift : shift + four.size] |= four
    data += inside * (ord("9") - data)
    return data.tobytes()


class KnownLines:
    """A cache in front of `Symbols`: hash whole blocks of lines, then check every byte."""

    def __init__(self, symbols: Symbols) -> None:
        self._symbols = symbols
        self._slots = np.zeros(1 << SLOT_BITS, np.intp)
        self._lines = np.zeros((MAX_KNOWN, MAX_WORDS), np.uint64)
        self._factors = np.random.default_rng(0).integers(1 << 63, size=MAX_WORDS, dtype=np.uint64)
        self._masks = (np.tri(WORD * MAX_WORDS + 1, WORD * MAX_WORDS, -1, np.uint8) * 255).view(
            "u8"
        )

    def look_up(self, block: bytes) -> tuple[str, int]:
        """The tape of the block's whole lines and their size, or nothing if it does not suit."""
        data = np.frombuffer(block, np.uint8)
        ends = np.flatnonzero(data[: -WORD * MAX_WORDS] == ord("\n")) + 1
        lengths = np.diff(ends, prepend=0)
        words = -(-int(lengths.max(initial=0)) // WORD)
        if not 0 < words <= MAX_WORDS or len(self._symbols) > MAX_KNOWN:
            return "", 0
        starts, row = ends - lengths, np.dtype((np.void, WORD * words))

        windows = np.ndarray(data.size - row.itemsize, row, data, strides=1)
        lines = windows[starts].view(np.uint64).reshape(-1, words)
        lines &= np.ascontiguousarray(self._masks[:, :words]).take(lengths, axis=0)
        slots = (lines @ (self._factors[:words] | 1) >> 64 - SLOT_BITS).view(np.intp)
        found = self._slots.take(slots)
        known = np.ascontiguousarray(self._lines[:, :words]).take(found, axis=0)
        if not np.array_equal(known, lines):
            for at in np.flatnonzero((known != lines).any(axis=1)).tolist():
                line = block[starts[at] : ends[at]]
                if len(line.splitlines()) > 1:
                    return "", 0  # a lone CR ends a line too
                found[at] = number = ord(self._symbols[line])
                if number < MAX_KNOWN:
                    self._slots[slots[at]], self._lines[number, :words] = number, lines[at]
        tape = found.astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")
        return tape, int(ends[-1])
