"""The model's download, from a hub on this machine that stalls, drops connections and answers 429."""

import os
import subprocess
import sys
import threading
import time
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest

from explorer.messages import InputError
from explorer.topics.next_word.download import Progress, download, downloaded_folder
from explorer.topics.next_word.model import FILES, WEIGHTS
from explorer.ui.live.jobs import until_cancelled
from tests.mirror import SocksProxy, serving

# The most that may have come without being counted or kept.
CHUNK = 16_384
# The library would wait this long, so a test that does not stop it never ends in time.
FIVE_MINUTES = "300"
# Opens the window, presses Download, and quits when a line comes in.
QUITTING = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from explorer.cli import main
from explorer.ui.pages.next_word.offer import ModelOffer

show = ModelOffer.open

def download_and_quit(offer):
    show(offer)
    offer._start.click()
    QTimer.singleShot(0, lambda: (sys.stdin.readline(), QApplication.exit()))

ModelOffer.open = download_and_quit
main(sys.argv[1:])
"""


@pytest.fixture
def pauses(monkeypatch):
    """The library's pauses take no time. Their lengths are listed here."""
    lengths = []
    own_thread = threading.current_thread()

    def sleep(seconds):
        # A download that an earlier test cancelled may still be waiting on a thread of its own.
        if threading.current_thread() is own_thread:
            lengths.append(seconds)

    for module in ("file_download", "utils._http"):
        monkeypatch.setattr(f"huggingface_hub.{module}.time", SimpleNamespace(sleep=sleep))
    return lengths


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


@contextmanager
def downloading():
    """A download as the window makes it, which is cancelled at the end of the block."""
    progress = Progress()
    with ThreadPoolExecutor() as pool:
        outcome = pool.submit(download, progress, call=partial(until_cancelled, progress.cancelled))
        try:
            yield progress
        finally:
            progress.cancelled.set()
        assert isinstance(outcome.exception(timeout=30), CancelledError)


def size_of(mirror, *names):
    return sum((mirror.folder / name).stat().st_size for name in names)


def assert_completes(mirror, **options):
    progress = Progress()
    folder = download(progress, **options)
    assert folder == downloaded_folder()
    for name in FILES:
        assert (folder / name).read_bytes() == (mirror.folder / name).read_bytes()
    assert progress.done == size_of(mirror, *FILES)


def stall_and_cancel(mirror):
    """Returns how many bytes of the weights were sent. All of them but a chunk have been counted."""
    mirror.gate.clear()
    half = size_of(mirror, WEIGHTS) // 2
    sent = size_of(mirror, *FILES[:2]) + half
    with downloading() as progress:
        wait_until(lambda: progress.done > sent - CHUNK)
        with pytest.raises(InputError, match="Another window"):
            download(Progress())
    assert downloaded_folder() is None
    mirror.gate.set()
    return half


@pytest.mark.parametrize("resumes", [True, False])
def test_a_stalled_download_shows_its_progress_stops_and_is_resumed(mirror, resumes):
    half = stall_and_cancel(mirror)
    mirror.resumes = resumes
    mirror.asked.clear()
    assert_completes(mirror)
    assert half - 2 * CHUNK < mirror.starts[1] <= half
    assert "json" not in str(mirror.asked)


def test_a_link_that_keeps_dropping_still_gets_there(mirror, pauses):
    mirror.drops = [20 * CHUNK + 100] * 9
    assert_completes(mirror)
    assert mirror.starts == [20 * CHUNK * attempt for attempt in range(10)]


def test_after_a_link_is_lost_the_next_attempt_goes_on_from_there(mirror, pauses):
    mirror.drops = [50 * CHUNK] + [0] * 5
    with pytest.raises(InputError, match="Check the connection"):
        download(Progress())
    assert_completes(mirror)
    assert mirror.starts[-1] == 50 * CHUNK


def test_a_busy_server_is_waited_for_and_is_named_if_it_stays_busy(mirror, pauses):
    mirror.refusals = ["7"] * 8
    with pytest.raises(InputError, match="too many requests"):
        download(Progress())
    assert_completes(mirror)
    assert min(pauses) >= 7


def test_a_cancel_does_not_wait_for_a_busy_server_and_nothing_is_sent_later(mirror, monkeypatch):
    pause_is_over = threading.Event()
    sleepers = []

    def sleep(seconds):
        # A shorter pause is that of a download which an earlier test cancelled.
        if seconds >= int(FIVE_MINUTES):
            sleepers.append(threading.current_thread())
            pause_is_over.wait()

    monkeypatch.setattr("huggingface_hub.utils._http.time", SimpleNamespace(sleep=sleep))
    mirror.refusals = [FIVE_MINUTES]
    with downloading() as progress:
        wait_until(lambda: sleepers)
        assert progress.is_server_busy
    pause_is_over.set()
    sleepers[0].join()
    assert mirror.starts == [0]


def test_quitting_does_not_wait_for_a_busy_server(mirror, tmp_path):
    lesson = tmp_path / "own.softmax"
    scene = '{"page": "next-word", "states": {"prompt": {"text": "My own words"}}}'
    lesson.write_text(f'{{"format": "softmax-explorer", "version": 3, "scenes": [{scene}]}}')
    mirror.refusals = [FIVE_MINUTES]
    with subprocess.Popen(
        [sys.executable, "-c", QUITTING, lesson],
        cwd=Path(__file__).parents[2],
        env={**os.environ, "XDG_DATA_HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)},
        stdin=subprocess.PIPE,
    ) as app:
        try:
            wait_until(lambda: mirror.starts)
            app.communicate(b"\n", timeout=60)
        finally:
            app.kill()
    assert app.returncode == 0


@pytest.mark.parametrize("scheme", ["socks5", "socks5h", "socks"])
def test_it_goes_through_a_socks_proxy(mirror, monkeypatch, scheme):
    with serving(SocksProxy(mirror)) as proxy:
        monkeypatch.setenv("ALL_PROXY", f"{scheme}://127.0.0.1:{proxy.server_address[1]}")
        assert_completes(mirror)
    assert mirror.clients
    assert mirror.clients <= proxy.addresses


def test_offline_mode_is_named_and_a_copy_in_the_cache_still_serves(mirror, monkeypatch):
    with monkeypatch.context() as offline:
        offline.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
        with pytest.raises(InputError, match="turned off by HF_HUB_OFFLINE"):
            download(Progress())
    assert not mirror.asked
    assert_completes(mirror)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    assert_completes(mirror)


def test_a_page_that_is_not_the_hubs_is_not_kept_as_the_model(mirror):
    mirror.commit = ""
    with pytest.raises(InputError, match="something other than the model"):
        download(Progress())
    assert not any(request.startswith("GET") for request in mirror.asked)


def test_the_download_needs_no_links_and_replaces_a_damaged_copy(mirror, monkeypatch):
    monkeypatch.setattr("os.symlink", lambda *_, **__: None)
    (download(Progress()) / WEIGHTS).write_bytes(b"damaged")
    assert_completes(mirror, afresh=True)
