"""The default command, which opens the window."""

from pathlib import Path

from explorer.cli.loading import imports_without_garbage_collection
from explorer.cli.parser import Parser, chosen_document, chosen_logits, names_a_view
from explorer.cli.streams import BAD_INPUT, fail
from explorer.lessons.library import LESSONS, is_a_lesson
from explorer.messages import InputError
from explorer.version import __version__


def open_window(arguments: list[str]) -> int:
    """Opens the window on what the arguments name. Returns the exit status once it has closed."""
    options = _parser().parse_args(arguments)
    source: Path | str | None = None
    table = None
    if options.file is None or options.file in LESSONS:
        source = options.file
    elif is_a_lesson(Path(options.file)):
        source = Path(options.file)
    else:
        table = Path(options.file)
        if not table.is_file():
            raise InputError("Cannot read {path}: {cause}", path=table, cause="No such file")
    document = chosen_document(options.file if source else None, options)
    if table and options.logits:
        raise InputError("Give either a table or --logits")
    logits = chosen_logits(options)

    with imports_without_garbage_collection():
        from explorer.ui.shell.application import Launch, NoDisplayError, run_window

    launch = Launch(
        document,
        source=source,
        table=table,
        logits=logits,
        language=options.lang,
        present=options.present,
        is_plain=not (names_a_view(options) or options.file),
        at_place=not names_a_view(options),
    )
    try:
        return run_window(launch)
    except NoDisplayError as error:
        return fail(error, BAD_INPUT)


def _parser() -> Parser:
    parser = Parser(
        "",
        "Explore softmax in a window. The commands train and render need no display: see their --help.",
    )
    parser.add_argument(
        "file",
        nargs="?",
        metavar="LESSON|TABLE",
        help="course, lecture, lecture-2, lab, a .softmax, .md, .qmd or .ipynb file, or a table",
    )
    parser.add_scene_options()
    parser.add_argument("--present", action="store_true", help="start in full screen")
    parser.add_argument("--version", action="version", version=f"Softmax Explorer {__version__}")
    return parser
