"""What must hold after any action: no work has gone without a question or a way back."""

import json

from explorer.lessons.files import from_bytes
from explorer.lessons.scene import Scene
from explorer.runs.painting import painted
from explorer.text import LANGUAGES
from explorer.topics.model_logits import own_logits
from explorer.topics.registry import EXPERIMENTS


def scenes_in(document):
    return document.scene, document.resumed().scene, *document.copies.values(), *document.scenes


def runs_in(scene):
    """The runs of all pages, by their keys, except those that nobody has touched."""
    return {key: scene[key] for key in scene.states.changed if key in EXPERIMENTS}


def points_of(run):
    """Those that were painted or imported."""
    if not (run.data.recipe.is_own or run.strokes):
        return set()
    generated = set() if run.data.recipe.is_own else set(map(bytes, run.data.points))
    return set(map(bytes, painted(run.data, run.strokes).points)) - generated


def all_runs_in(document):
    return {id(run): run for scene in scenes_in(document) for run in runs_in(scene).values()}.values()


def points_in(document):
    return set().union(*map(points_of, all_runs_in(document)))


def holds(document, points):
    """Whether one run has them all. Points that have become a person's own may still be generated there."""
    return any(
        points <= set(map(bytes, painted(run.data, run.strokes).points)) for run in all_runs_in(document)
    )


def logits_in(document):
    return [own_logits(scene.states) for scene in scenes_in(document)]


def words_in(document):
    return [(scene.title, scene.text) for scene in document.lesson.scenes]


def answers_in(document):
    """The answers that must be kept. Practice keeps none, since its problems are new each time."""
    if document.practice:
        return set()
    return {(each.question, each.given, each.time) for each in document.progress.submissions}


def translations_in(document):
    """Each text that is written in several languages, by its scene, its field and its language."""
    return {
        (scene.id, field, language): text
        for scene in document.lesson.scenes
        for field in ("title", "text", "speaker_notes")
        if isinstance(texts := getattr(scene, field), dict)
        for language, text in texts.items()
    }


class Watchman:
    """Work may leave the window by Undo, by hand, with its owner's consent, or once it is in a file."""

    def __init__(self, user, folder):
        self.user = user
        self.folder = folder
        # The answers that have left the window unasked. They must stay on the disk for good.
        self.answers_put_away = set()
        # Every version that a text has had, since Undo may bring any of them back.
        self.known_texts = set()
        self.has_left = False
        store = user.window.store
        self.start_work = store.start
        store.start = self.notice_other_work
        self.note()

    def notice_other_work(self, document):
        self.is_other_work = True
        self.start_work(document)

    def note(self):
        store = self.user.window.store
        self.before = store.document
        self.is_other_work = False
        self.step = len(store.history)
        self.consents = self.user.consents
        self.was_edited = store.lesson_is_edited
        self.language = self.user.window.look.language.code
        self.typed = set()
        if not store.document.scenes:
            # A prompt that the app begins with may be new since the last save, but nobody has typed it.
            self.typed = store.scene.typed_words(store.saved.scene) & store.scene.typed_words(Scene())
        self.known_texts |= translations_in(self.before).items()

    def check(self):
        store = self.user.window.store
        now = store.document
        is_undone = len(store.history) != self.step and store.history.can_redo
        is_unasked = now is not self.before and self.user.consents == self.consents
        if not self.is_other_work:
            assert answers_in(self.before) <= answers_in(now), "answers were lost"
            self.check_the_other_languages(now)
        if is_unasked and not is_undone:
            self.check_the_points(now)
            self.check_the_logits(now)
        if is_unasked and self.is_other_work:
            self.check_what_was_put_away(now)
        if now is not self.before and (now.interrupted or now.retry):
            self.check_what_a_file_would_leave_out(now)
        self.note()

    def check_what_a_file_would_leave_out(self, now):
        """A file has one working copy of a scene. The points of any second one must be on the shelf."""
        saved = now.as_saved()
        for scene in (now.scene, now.resumed().scene):
            for points in map(points_of, runs_in(scene).values()):
                if points and not points & points_in(saved) and not holds(saved, points):
                    assert any(holds(each, points) for each in self.on_disk()), "Save would lose points"

    def check_the_points(self, now):
        for key, run in runs_in(self.before.scene).items():
            points = points_of(run)
            if not points:
                continue
            is_by_hand = len(now.scene[key].strokes) and now.scene[key].data is run.data
            if not is_by_hand and not points & points_in(now) and not holds(now, points):
                assert any(holds(each, points) for each in self.on_disk()), "points were lost"

    def check_the_logits(self, now):
        logits = own_logits(self.before.scene.states)
        if logits is not None and logits not in logits_in(now):
            assert any(logits in logits_in(each) for each in self.on_disk()), "logits were lost"

    def check_the_other_languages(self, now):
        """An edit may change a text only in the window's own language."""
        if now.lesson is self.before.lesson:
            return
        texts = translations_in(now)
        remaining = {scene.id for scene in now.scenes}
        others = set(LANGUAGES) - {self.language}
        for key, text in translations_in(self.before).items():
            scene, _, language = key
            if text and scene in remaining and language in others:
                assert (key, texts.get(key)) in self.known_texts, f"{key} was lost"

    def check_what_was_put_away(self, now):
        """After other work has been opened, the lesson, the typed names and the answers are in files."""
        if self.was_edited and words_in(self.before) != words_in(now):
            assert any(words_in(self.before) == words_in(each) for each in self.on_disk()), (
                "a lesson was lost"
            )
        if self.typed and not self.typed <= now.scene.typed_words(Scene()):
            kept = (each.scene.typed_words(Scene()) for each in self.on_disk())
            assert any(self.typed <= words for words in kept), "typed names were lost"
        if gone := answers_in(self.before) - answers_in(now):
            self.answers_put_away |= gone
            self.check_the_answers()

    def check_the_answers(self):
        missing = set(self.answers_put_away)
        for path in self.folder.rglob("progress/*.json"):
            for each in json.loads(path.read_bytes())["progress"].get("submissions", ()):
                missing.discard((each["question"], each["given"], each["time"]))
        if missing:
            missing = missing.difference(*map(answers_in, self.on_disk()))
        assert not missing, "answers were lost"

    def leave(self):
        """Close the window. A lesson with a place for its progress keeps the answers, whatever is chosen."""
        if self.user.window.workspace._keeper.progress_stores:
            self.answers_put_away |= answers_in(self.user.document)
        self.user.leave()
        self.has_left = True

    def on_disk(self):
        # With real threads, the shelf may still be writing. Closing the window has waited for it.
        assert self.has_left or self.user.window.workspace._shelf.is_safe()
        for path in sorted(self.folder.rglob("*.softmax"), key=lambda path: -path.stat().st_mtime_ns):
            if "autosave" not in path.name:
                yield from_bytes(path.read_bytes())
