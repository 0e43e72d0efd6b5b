"""The command line: open the window, train, or render."""

import argparse
import gc
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from explorer.cli.parser import PROGRAM, Parser
from explorer.cli.streams import forgiving_streams
from explorer.cli.train import train
from explorer.lessons.document import Document
from explorer.lessons.library import LESSONS, is_a_lesson, on_page, open_lesson, opening_scene
from explorer.messages import InputError, quoted
from explorer.runs.blas import one_thread
from explorer.version import __version__


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    commands = {"train": train, "render": _render}
    command = commands[arguments.pop(0)] if arguments and arguments[0] in commands else _open
    # A program that was started by a click has nowhere to print.
    is_unheard = sys.stderr is None or (getattr(sys, "frozen", False) and not sys.stderr.isatty())
    try:
        with forgiving_streams(), one_thread():
            return command(arguments)
    except InputError as error:
        if is_unheard and command is _open:
            from explorer.ui.shell.application import tell_in_a_box

            tell_in_a_box(error.message)
        return _fail(error, 2)
    except FloatingPointError as error:
        return _fail(error, 1)
    except ImportError as error:
        return _fail(f"{error}. The README lists the system libraries that Qt needs", 2)
    except BrokenPipeError:
        # Whoever was reading has seen enough.
        return 141
    except OSError as error:
        return _fail(": ".join(filter(None, (error.strerror, error.filename and quoted(error.filename)))), 2)
    except KeyboardInterrupt:
        return 130


def _fail(cause: object, status: int) -> int:
    line = " ".join(str(cause).splitlines())
    line = line if len(line) < 900 else f"{line[:300]} … {line[-300:]}"
    with suppress(OSError), forgiving_streams():
        print(f"{PROGRAM}: {line}", file=sys.stderr)
    return status


@contextmanager
def _kept_for_good() -> Iterator[None]:
    """Modules are never garbage. Searching them for cycles would slow the launch, and later drop frames."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _open(arguments: list[str]) -> int:
    parser = Parser(
        "",
        "Explore softmax in a window. The commands train and render need no display: see their --help.",
    )
    parser.add_argument(
        "file", nargs="?", metavar="LESSON|TABLE", help="course, lecture, lab, a .softmax file or a table"
    )
    parser.add_scene_options()
    parser.add_argument("--present", action="store_true", help="start in full screen")
    parser.add_argument("--version", action="version", version=f"Softmax Explorer {__version__}")
    options = parser.parse_args(arguments)
    path = None if options.file is None or options.file in LESSONS else Path(options.file)
    table = path if path and not is_a_lesson(path) else None
    if table and not table.is_file():
        raise InputError("Cannot read {path}: {cause}", path=table, cause="No such file")
    document = _document(None if table else options.file, options)

    with _kept_for_good():
        from explorer.ui.shell.application import Launch, NoDisplayError, run_window

    names_a_view = bool(options.example or options.page or options.view)
    launch = Launch(
        document,
        source=None if table else path or options.file,
        table=table,
        language=options.lang,
        present=options.present,
        is_plain=not (names_a_view or options.file),
        at_place=not names_a_view,
    )
    try:
        return run_window(launch)
    except NoDisplayError as error:
        return _fail(error, 2)


def _document(lesson: str | None, options: argparse.Namespace) -> Document:
    document = Document(opening_scene()) if lesson is None else open_lesson(lesson)
    return on_page(document, options.page, options.example, options.view)


def _render(arguments: list[str]) -> int:
    parser = Parser("render", "Draw a view, an example or a whole lesson, with no display.")
    parser.add_argument("lesson", nargs="?", metavar="LESSON", help="course, lecture, lab or a .softmax file")
    parser.add_scene_options()
    parser.add_argument("--out", required=True, type=Path, metavar="PATH", help="a .png, .svg or .pdf file")
    options = parser.parse_args(arguments)
    document = _document(options.lesson, options)
    for problem in document.lesson.impossible_steps():
        print(f"{PROGRAM}: {problem}", file=sys.stderr)
    whole_lesson = options.out.suffix.lower() == ".pdf" and not (
        options.page or options.example or options.view
    )

    from explorer.ui.shell.application import render_file

    render_file(document, options.out, options.lang, whole_lesson)
    return 0
