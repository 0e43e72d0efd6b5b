"""Telling a new version of a lesson from another lesson, when both have had the same file name."""

import zlib
from collections.abc import Collection

from explorer.lessons.lesson import Lesson
from explorer.lessons.questions import question_key
from explorer.text import Text, in_language
from explorer.values import Value, replace

# A lesson that has kept more than this share of its parts is a new version of the one that was in its file.
_SHARE_IN_THE_SAME_FILE = 0.4
# A file beside the old one is less likely to be the same lesson, so it must have kept more.
_SHARE_IN_ANOTHER_FILE = 0.7


class Fingerprint(Value, frozen=True):
    """A lesson's title, and a checksum of each of its parts: the title, headings, texts and questions."""

    title: str
    parts: frozenset[int]

    @classmethod
    def of(cls, lesson: Lesson, file_names: Collection[str]) -> "Fingerprint":
        """The lesson's fingerprint. A title that only repeats a name of its file counts as no title."""
        title = in_language(lesson.title, "en")
        if title in file_names:
            title = ""
        texts: list[Text] = [title]
        for scene in lesson.scenes:
            texts += [scene.title, scene.text]
            if exercise := scene.script.exercise:
                texts += [scene.id, exercise.ask, question_key(replace(scene, id=""))]
        parts = [in_language(text, "en").encode(errors="replace") for text in texts]
        return cls(str.__str__(title), frozenset(zlib.crc32(part) for part in parts if part))

    def is_a_version_of(self, earlier: "Fingerprint") -> bool:
        """Whether this is the lesson that was in the same file earlier, though it may have been edited."""
        return self._share_in_common(earlier) > _SHARE_IN_THE_SAME_FILE

    def is_a_close_version_of(self, other: "Fingerprint") -> bool:
        """Whether this is the lesson in another file, with at most some corrections."""
        return self.title == other.title and self._share_in_common(other) > _SHARE_IN_ANOTHER_FILE

    def _share_in_common(self, other: "Fingerprint") -> float:
        """The share of the shorter lesson's parts that both have. Adding scenes does not lower it."""
        fewest = min(len(self.parts), len(other.parts))
        return len(self.parts & other.parts) / fewest if fewest else 1.0
