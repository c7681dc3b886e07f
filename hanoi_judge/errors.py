"""Failures that a user can mend. Each message names the cause in one line."""


class JudgeError(Exception):
    """The judge cannot do what it was asked. Never the fault of a trace."""


class UsageError(JudgeError, ValueError):
    """An option or argument makes no sense."""


class StoreError(JudgeError):
    """The store cannot be opened, read or written."""


class UnreadableError(JudgeError):
    """An input cannot be read with certainty. The message becomes a verdict's `reason`."""


class NoTraceError(UnreadableError):
    """An input is plainly no trace at all: it is empty, an image, source code or just prose."""
