import gc
from threading import Event

from PySide6.QtCore import QObject

from explorer.ui.live.jobs import Worker


def test_the_collector_stays_off_until_the_last_worker_is_done(qtbot):
    owner, started, released, seen = QObject(), Event(), Event(), []
    slow, quick = Worker(owner), Worker(owner)

    def collector_is_on_later():
        started.set()
        released.wait(10)
        return gc.isenabled()

    slow.start(collector_is_on_later, lambda future: seen.append(future.result()))
    assert started.wait(10)
    quick.start(gc.isenabled, lambda future: (seen.append(future.result()), released.set()))
    qtbot.waitUntil(lambda: len(seen) == 2, timeout=10_000)
    assert seen == [False, False]
    qtbot.waitUntil(gc.isenabled)
