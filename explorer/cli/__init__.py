"""The command line. `main` picks one of three commands, and turns any failure into a line and a status.

The commands are in `window.py`, `train.py` and `render.py`. Each imports Qt only once it needs it.
"""

import sys
from collections.abc import Callable, Sequence

from explorer.cli.loading import imports_without_garbage_collection
from explorer.cli.streams import BAD_INPUT, DIVERGED, INTERRUPTED, PIPE_CLOSED, fail, forgiving_streams
from explorer.messages import InputError, quoted
from explorer.runs.blas import one_thread

# With neither of these names as the first argument, the window opens.
_NAMED_COMMANDS = ("train", "render")


def _load_command(name: str) -> Callable[[list[str]], int]:
    """The function that runs a command. Only its own modules are imported."""
    with imports_without_garbage_collection():
        if name == "train":
            from explorer.cli.train import train

            return train
        if name == "render":
            from explorer.cli.render import render

            return render
        from explorer.cli.window import open_window

        return open_window


def main(argv: Sequence[str] | None = None) -> int:
    """Runs the program with the arguments `argv`, by default the process's own. Returns the exit status."""
    arguments = list(sys.argv[1:] if argv is None else argv)
    name = "window"
    if arguments and arguments[0] in _NAMED_COMMANDS:
        name = arguments.pop(0)
    needs_message_box = name == "window" and _was_started_by_a_click()
    try:
        command = _load_command(name)
        with forgiving_streams(), one_thread():
            return command(arguments)
    except InputError as error:
        if needs_message_box:
            from explorer.ui.shell.application import tell_in_a_box

            tell_in_a_box(error.message)
        return fail(error, BAD_INPUT)
    except FloatingPointError as error:
        return fail(error, DIVERGED)
    except ImportError as error:
        return fail(f"{error}. docs/installing.md lists the system libraries that Qt needs", BAD_INPUT)
    except BrokenPipeError:
        # Whoever was reading has seen enough.
        return PIPE_CLOSED
    except OSError as error:
        return fail(_describe(error), BAD_INPUT)
    except KeyboardInterrupt:
        return INTERRUPTED


def _was_started_by_a_click() -> bool:
    """Whether there is no terminal in which anyone would see an error."""
    if sys.stderr is None:
        return True
    is_packaged_app = getattr(sys, "frozen", False)
    return is_packaged_app and not sys.stderr.isatty()


def _describe(error: OSError) -> str:
    """The system's words for an error, and the file that it concerns, without Python's error number."""
    parts = []
    if error.strerror:
        parts.append(error.strerror)
    if error.filename:
        parts.append(quoted(error.filename))
    return ": ".join(parts)
