"""A seeded random user works the real window. `--actions 20000` makes it a long run."""

from concurrent.futures import Future
from types import SimpleNamespace

import pytest
from PySide6.QtWidgets import (
    QDialog,
)

from explorer.lessons.files import from_bytes, to_bytes
from explorer.lessons.library import LESSONS
from explorer.lessons.new_numbers import with_own_numbers
from explorer.topics.registry import PAGES
from explorer.ui.live.preferences import preferences
from explorer.values import replace
from tests.ui.invariants import Watchman, check_readouts
from tests.ui.random_user import RandomUser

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
def wander(start, monkeypatch, tiny_model):
    for module in ("live.jobs", "files.waiting"):
        monkeypatch.setattr(f"explorer.ui.{module}.ThreadPoolExecutor", AtOnce)
    monkeypatch.setattr("explorer.ui.files.waiting._PATIENCE_SECONDS", float("inf"))

    # The order of answers is all that matters here, and a real clock would keep a seed from replaying.
    monkeypatch.setattr("explorer.lessons.progress.time", SimpleNamespace(time=lambda: 1.0))

    def wander(place, seed, actions, folder):
        preferences().setValue("model_folder", str(tiny_model))
        user = start(place) if place in PAGES else start(lesson="lab" if place == "editor" else place)
        user.press("Ctrl+L" if place == "editor" else "P")
        monkey, watchman = RandomUser(user, f"{place} {seed}", folder), Watchman(user, folder)
        monkeypatch.setattr("secrets.randbits", monkey.rng.getrandbits)
        for action in range(actions):
            monkey.act()
            user.settle()
            check_readouts(user)
            watchman.check()
            if action % 20 == 0:
                document = user.window.store.document
                # A test's words get their numbers when it is opened, from the seed in the student's progress.
                reopened = replace(from_bytes(to_bytes(document)), progress=document.progress)
                saved = replace(document.as_saved(), drawn=None)
                assert with_own_numbers(reopened).scene == with_own_numbers(saved).scene
        for dialog in user.visible(QDialog):
            dialog.reject()
        return user

    return wander


@pytest.mark.parametrize("place", [*PAGES, *LESSONS, "editor"])
def test_random_user(wander, request, tmp_path, place):
    wander(place, request.config.getoption("--user-seed"), request.config.getoption("--actions"), tmp_path)


def test_a_seed_replays(wander, tmp_path):
    endings = []
    for _ in range(2):
        user = wander("boundaries", 1, 60, tmp_path)
        endings.append((user.window.store.document, user.clock.seconds))
        user.leave()
        preferences().clear()
        for path in list(tmp_path.rglob("*.softmax")) + list(tmp_path.rglob("progress/*.json")):
            path.unlink()
    assert endings[0] == endings[1]
