"""Submitted bytes, readable any number of times without holding them all in memory."""

import io
import json
import re
import stat
import tempfile
import threading
import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import IO, Any, Protocol

from hanoi_judge.errors import UnreadableError

MAX_TRACE_BYTES = 2 << 30
BLOCK_BYTES = 1 << 18
TOO_LARGE = "the trace is past the limit of 2 GiB of text"

_WRITABLE = str, bytes, Sequence, Mapping


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


class Content:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._lock = threading.Lock()  # the store compresses while the judge reads
        self.size = file.seek(0, io.SEEK_END)
        if not isinstance(file, io.BytesIO):
            weakref.finalize(self, file.close)

    @staticmethod
    def of(data: bytes | str) -> "Content":
        return _InMemory(data if isinstance(data, bytes) else to_utf8(data))

    @classmethod
    def open(cls, path: Path) -> "Content":
        try:
            status = path.stat()
            if status.st_size > MAX_TRACE_BYTES:
                raise UnreadableError(TOO_LARGE)
            if stat.S_ISREG(status.st_mode) and status.st_size > BLOCK_BYTES:
                return cls(path.open("rb"))
            if stat.S_ISREG(status.st_mode) and status.st_size:
                return cls.of(path.read_bytes())
            with path.open("rb") as file:
                return cls.from_stream(file)
        except OSError as error:
            raise UnreadableError(f"cannot read {path}: {error.strerror}") from error

    @classmethod
    def from_stream(cls, stream: Readable) -> "Content":
        return cls.from_blocks(iter(lambda: stream.read(BLOCK_BYTES), b""))

    @classmethod
    def from_blocks(cls, blocks: Iterable[bytes]) -> "Content":
        remaining = iter(blocks)
        first, second = next(remaining, b""), next(remaining, None)
        if second is None and len(first) <= BLOCK_BYTES:
            return cls.of(first)
        content = cls(tempfile.SpooledTemporaryFile(32 * BLOCK_BYTES))  # noqa: SIM115
        for block in chain([first, second or b""], remaining):
            content.size += content._file.write(block)
            if content.size > MAX_TRACE_BYTES:
                raise UnreadableError(TOO_LARGE)
        return content

    def read(self, offset: int = 0, size: int = -1) -> bytes:
        with self._lock:
            self._file.seek(offset)
            return self._file.read(size)

    def __reduce__(self) -> tuple[Callable[[bytes], "Content"], tuple[bytes]]:
        return Content.of, (self.read(),)

    def blocks(self, size: int = BLOCK_BYTES) -> Iterator[bytes]:
        return (self.read(offset, size) for offset in range(0, self.size, size))

    def stream(self) -> IO[bytes]:
        """A file of these bytes with a position of its own, for libraries that want one."""
        return io.BufferedReader(_View(self))


class _InMemory(Content):
    """Most traces are small, and these need neither a file nor a lock."""

    def __init__(self, data: bytes) -> None:
        self._data, self.size = data, len(data)

    def read(self, offset: int = 0, size: int = -1) -> bytes:
        return self._data[offset : None if size < 0 else offset + size]


class _View(io.RawIOBase):
    def __init__(self, content: Content) -> None:
        self._content, self._position = content, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = max(0, offset + (0, self._position, self._content.size)[whence])
        return self._position

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        data = self._content.read(self._position, len(buffer))
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)


def as_content(trace: object) -> Content:
    """A list is written a move to a line, so that line numbers count its items."""
    trace = trace if isinstance(trace, _WRITABLE) else _plain(trace)
    if isinstance(trace, str | bytes):
        return Content.of(trace)
    if isinstance(trace, Sequence):
        return Content.of("\n".join(m if isinstance(m, str) else to_json_line(m) for m in trace))
    return Content.of(to_json_line(trace))


def _plain(value: Any) -> object:
    """Of an array or a tensor, a response object of a vendor's library, or a generator."""
    for convert in "tolist", "model_dump":
        if hasattr(value, convert):
            return getattr(value, convert)()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return list(value)
    return value if value is None or isinstance(value, int | float) else str(value)


# `json.dumps` would make an encoder for each move, which takes longer than judging it.
to_json_line: Callable[[object], str] = json.JSONEncoder(ensure_ascii=False, default=_plain).encode


def to_utf8(text: str) -> bytes:
    """Undoes `from_utf8`. Half a surrogate pair, as JSON can hold, is written as an escape."""
    try:
        return text.encode(errors="surrogateescape")
    except UnicodeEncodeError:
        return text.encode(errors="backslashreplace")


def has_stray_bytes(text: str) -> bool:
    """Whether `from_utf8` met some that are not UTF-8."""
    return re.search("[\udc80-\udcff]", text) is not None


def from_utf8(data: bytes) -> str:
    """Stray bytes stay distinct, so the structure of a trace in a legacy code page survives."""
    return data.decode("utf-8", "surrogateescape")
