"""A seeded random user works the real window. `--actions 20000` makes it a long run."""

import random
from concurrent.futures import Future
from types import SimpleNamespace

import pytest
from PySide6.QtWidgets import QApplication, QDialog

from explorer.lessons.files import from_bytes, to_bytes
from explorer.lessons.library import LESSONS
from explorer.lessons.new_numbers import with_own_numbers
from explorer.topics.registry import PAGES
from explorer.ui.live.preferences import preferences
from explorer.values import replace
from tests.ui.invariants import check_readouts
from tests.ui.random_user import RandomUser
from tests.ui.watchman import Watchman

pytestmark = [
    pytest.mark.qt_log_level_fail("WARNING"),
    pytest.mark.qt_log_ignore("This plugin does not support", extend=True),
]


class AtOnce:
    """In place of a thread, whose timing no seed decides."""

    def __init__(self, max_workers):
        pass

    def submit(self, function, *arguments):
        future = Future()
        try:
            future.set_result(function(*arguments))
        except Exception as error:
            future.set_exception(error)
        return future

    def shutdown(self, **_):
        pass


@pytest.fixture
def wander(start, launch, monkeypatch, tiny_model, request):
    if not request.config.getoption("--real-threads"):
        for module in ("live.jobs", "files.waiting"):
            monkeypatch.setattr(f"explorer.ui.{module}.ThreadPoolExecutor", AtOnce)
        monkeypatch.setattr("explorer.ui.files.waiting._PATIENCE_SECONDS", float("inf"))
    # The order of answers is all that matters here, and a real clock would keep a seed from replaying.
    monkeypatch.setattr("explorer.lessons.progress.time", SimpleNamespace(time=lambda: 1.0))

    def open_at(place, monkey):
        if place in PAGES:
            return start(place)
        sources = {"editor": "lecture", "notes": monkey.notes, "two copies": "course"}
        return launch(sources.get(place, place))

    def wander(place, seed, actions, folder):
        preferences().setValue("model_folder", str(tiny_model))
        monkeypatch.setattr("secrets.randbits", random.Random(seed).getrandbits)
        copies = []
        for number in range(2 if place == "two copies" else 1):
            monkey = RandomUser(f"{place} {seed} {number}", folder)
            monkey.user = open_at(place, monkey)
            # A click that trains for a thousand epochs takes minutes once its scene has moved to Digits.
            monkey.user.is_impatient = True
            monkey.user.press("Ctrl+L" if place == "editor" else "P")
            copies.append((monkey, Watchman(monkey.user, folder)))
        for action in range(actions):
            is_free = not (QApplication.activePopupWidget() or QApplication.activeModalWidget())
            if is_free and action % 7 == 0:
                copies.reverse()
            monkey, watchman = copies[0]
            monkey.act()
            monkey.user.settle()
            check_readouts(monkey.user)
            watchman.check()
            if action % 20 == 0:
                check_that_it_reads_back(monkey.user.document)
        for monkey, _ in copies:
            for dialog in monkey.user.visible(QDialog):
                dialog.reject()
        return [watchman for _, watchman in copies]

    return wander


def check_that_it_reads_back(document):
    # A test's words get their numbers when it is opened, from the seed in the student's progress.
    reopened = replace(from_bytes(to_bytes(document)), progress=document.progress)
    saved = replace(document.as_saved(), drawn=None)
    assert with_own_numbers(reopened).scene == with_own_numbers(saved).scene


@pytest.mark.parametrize("place", [*PAGES, *LESSONS, "editor", "notes", "two copies"])
def test_random_user(wander, request, tmp_path, place):
    option = request.config.getoption
    watchmen = wander(place, option("--user-seed"), option("--actions"), tmp_path)
    for watchman in watchmen:
        watchman.leave()
    for watchman in watchmen:
        watchman.check_the_answers()


def test_a_seed_replays(wander, tmp_path):
    endings = []
    for _ in range(2):
        user = wander("boundaries", 1, 60, tmp_path)[0].user
        endings.append((user.window.store.document, user.clock.seconds))
        user.leave()
        preferences().clear()
        for path in list(tmp_path.rglob("*.softmax")) + list(tmp_path.rglob("progress/*.json")):
            path.unlink()
    assert endings[0] == endings[1]
