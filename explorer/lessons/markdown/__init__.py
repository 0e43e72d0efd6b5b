"""Lessons as Markdown. docs/lesson-format.md describes the syntax.

`reader` turns a text into a Lesson, and `writer` does the reverse. Each kind of fenced block has a module
that both reads and writes it.
"""

from explorer.lessons.markdown.reader import read_markdown
from explorer.lessons.markdown.writer import block_for, write_markdown

__all__ = ["block_for", "read_markdown", "write_markdown"]
