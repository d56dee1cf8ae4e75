"""Why something failed: in English for Python, and as a key with facts for a page in any language."""

import errno
from typing import Self

_BY_ERRNO = {
    errno.EACCES: "no-permission",
    errno.EPERM: "no-permission",
    errno.EROFS: "no-permission",
    errno.ENOSPC: "disk-full",
    errno.EDQUOT: "disk-full",
    errno.ENOENT: "missing",
    errno.ENOTDIR: "not-a-folder",
    errno.EEXIST: "not-a-folder",
    errno.EISDIR: "is-a-folder",
    errno.ENAMETOOLONG: "long-path",
}


class Cause(str):
    """A message that can be translated. `js/src/locales/*/causes.json` has a string for each `key`."""

    key: str
    facts: dict[str, str | float]
    inner: Self | None  # it fills the blank {cause}


def because(key: str, message: str, /, cause: Cause | None = None, **facts: str | float) -> Cause:
    made = Cause(message)
    made.key, made.facts, made.inner = key, facts, cause
    return made


def cause_of(error: BaseException, otherwise: Cause | None = None) -> Cause:
    """The cause that an error was raised with, or that the operating system gave."""
    if error.args and isinstance(error.args[0], Cause):
        return error.args[0]
    if isinstance(error, OSError) and error.errno is not None:
        code = errno.errorcode.get(error.errno, str(error.errno))
        return because(_BY_ERRNO.get(error.errno, "system"), error.strerror or code, code=code)
    return otherwise or because("system", str(error), code=type(error).__name__)
