"""Who is who."""

import getpass
from unicodedata import normalize

from hanoi_judge.errors import UsageError


def user_key(user: str) -> str:
    """One person has one key, whatever the case or the Unicode form of the name."""
    return normalize("NFKC", normalize("NFKC", user).casefold()).strip()


def login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError) as error:
        raise UsageError("there is no login name: set the variable USER") from error
