"""Which shell commands of a notebook are run: those that keep to the student's own folder."""

import re
import shlex

# pip and conda would change what the classmates import, and the network is not there for everybody.
_PROGRAMS = re.compile(
    r"ls|dir|pwd|cat|type|head|tail|wc|grep|sort|echo|printf|touch|mkdir|cp|copy|mv|move|rm|rmdir|del"
    r"|unzip|tar|gunzip|gzip"
)
_PYTHON = re.compile(r"python3? \S+\.py\b")
# An absolute path, a parent folder, the home folder, or what only the shell could spell out.
_LEAVES = re.compile(r"""(?:^|[\s=<>'"]|\s-\w+)(?:[A-Za-z]:)?[/\\](?!dev/null)|\.\.|\.[*?\[]|[~$`%]""")


def stays_in_folder(command: str) -> bool:
    """This catches mistakes. It is no defence, as the cell itself can do anything."""
    if _LEAVES.search(command):
        return False
    try:
        return all(map(_is_harmless, command.splitlines()))
    except ValueError:  # an open quotation mark
        return False


def _is_harmless(line: str) -> bool:
    words = shlex.shlex(line, posix=True, punctuation_chars=";&|()")
    words.whitespace_split = True
    text = " ".join(
        word if re.fullmatch(r"[;&|()]+", word) else re.sub(r"[;&|()]", "", word) for word in words
    )
    calls = [call.strip() for call in re.split(r"[;&|()]+", re.sub(r"> & \d", "", text))]
    return all(_PROGRAMS.fullmatch(call.split()[0]) or _PYTHON.match(call) for call in calls if call)
