"""The render command, which draws a view or a whole lesson to a file."""

import sys
from pathlib import Path

from explorer.cli.parser import Parser, chosen_document, chosen_logits, names_a_view
from explorer.cli.streams import PROGRAM
from explorer.lessons.library import with_model_logits
from explorer.lessons.text_faults import text_faults
from explorer.text import LANGUAGES
from explorer.values import replace


def render(arguments: list[str]) -> int:
    """Draws what the arguments name, with no display. Returns the exit status."""
    options = _parser().parse_args(arguments)
    document = chosen_document(options.lesson, options)
    problems = list(document.lesson.impossible_steps())
    # With no --lang, the computer's own language is drawn, which may be any of them.
    for language in [options.lang] if options.lang else LANGUAGES:
        problems += text_faults(document.lesson, language)
    for problem in dict.fromkeys(problems):
        print(f"{PROGRAM}: {problem}", file=sys.stderr)
    if reading := chosen_logits(options):
        document = replace(document, scene=with_model_logits(document.scene, reading.logits))
        for note in reading.notes:
            print(f"{PROGRAM}: {note}", file=sys.stderr)
    whole_lesson = options.out.suffix.lower() == ".pdf" and not names_a_view(options)

    from explorer.ui.shell.application import render_file

    render_file(document, options.out, options.lang, whole_lesson)
    return 0


def _parser() -> Parser:
    parser = Parser("render", "Draw a view, an example or a whole lesson, with no display.")
    parser.add_argument(
        "lesson",
        nargs="?",
        metavar="LESSON",
        help="course, lecture, lecture-2, lab, or a .softmax, .md, .qmd or .ipynb file",
    )
    parser.add_scene_options()
    parser.add_argument("--out", required=True, type=Path, metavar="PATH", help="a .png, .svg or .pdf file")
    return parser
