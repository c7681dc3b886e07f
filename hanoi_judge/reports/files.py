"""Write a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write, which takes the path's place only if the block ends without an error."""
    draft = path.with_name(f".{os.getpid()}-{path.name[-100:]}")
    try:
        yield draft
        draft.replace(path)
    except OSError as error:
        error.filename = str(path)
        raise
    finally:
        draft.unlink(missing_ok=True)


def write_file(path: Path, data: str | bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(data if isinstance(data, bytes) else data.encode(errors="replace"))
