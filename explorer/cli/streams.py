"""Printing to standard output and error, which may be closed, full, missing, or unable to show Chinese."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

PROGRAM = "softmax-explorer"

# Exit statuses. The last two are those that a shell reports for the signals SIGINT and SIGPIPE.
DIVERGED = 1
BAD_INPUT = 2
INTERRUPTED = 130
PIPE_CLOSED = 141

# An error of this many characters or more is cut down to its two ends.
_LONG_ERROR = 900
_KEPT_AT_EACH_END = 300


def fail(cause: object, status: int) -> int:
    """Prints `cause` as one line on standard error, if that is possible, and returns `status`."""
    line = " ".join(str(cause).splitlines())
    if len(line) >= _LONG_ERROR:
        line = f"{line[:_KEPT_AT_EACH_END]} … {line[-_KEPT_AT_EACH_END:]}"
    with suppress(OSError), forgiving_streams():
        print(f"{PROGRAM}: {line}", file=sys.stderr)
    return status


@contextmanager
def forgiving_streams() -> Iterator[None]:
    """A block in which any text can be printed, even if a stream is missing or lacks its characters.

    A failure to write is raised once, by the end of the block, and not again as Python exits.
    """
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        yield
    finally:
        for stream in (sys.stdout, sys.stderr):
            try:
                stream.flush()
            except OSError:
                # Python flushes once more as it exits. What is left then goes nowhere.
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
                raise
