"""Fetching the model from Hugging Face, or the mirror in HF_ENDPOINT: the app's only use of the network.

The library's `hf_hub_download` throws away a file that it has not finished. So this module keeps the
unfinished file itself, and has the library's `http_get` go on from its end. That function also tries again
after a dropped connection, and waits when the server asks it to.
"""

import io
import operator
import os
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError
from dataclasses import dataclass, field
from functools import partial
from http import HTTPStatus
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, BinaryIO
from urllib.parse import urlsplit

from explorer.messages import InputError, quoted
from explorer.topics.next_word.model import FILES, MODEL_NAME

if TYPE_CHECKING:
    import httpx2

REVISION = "93efa2f097d58c2a74874c7e644dbc9b0cee75a2"
DOWNLOAD_BYTES = 271_165_812
# Progress moves, and is kept, in pieces of this size. The library's own 10 MB take minutes on a slow link.
_CHUNK_BYTES = 16_384
# A download that has just been cancelled lets go of its files well within this time.
_LOCK_SECONDS = 0.5
# Calls a function that waits for the network, and returns its result.
NetworkCaller = Callable[[Callable[[], Any]], Any]


@dataclass
class Progress:
    """How the download is going, and whether to stop. The window shares it with the thread that downloads."""

    # The bytes that have come, in this attempt and in earlier ones.
    done: int = 0
    # Whether the server's last answer was that it has too many requests.
    is_server_busy: bool = False
    cancelled: threading.Event = field(default_factory=threading.Event)

    def stop_if_cancelled(self) -> None:
        if self.cancelled.is_set():
            raise CancelledError


def _endpoint() -> str:
    return os.environ.get("HF_ENDPOINT", "").rstrip("/") or "https://huggingface.co"


def source() -> str:
    """The name of the server that the model would come from."""
    return urlsplit(_endpoint()).hostname or _endpoint()


def _hub() -> ModuleType:
    """Hugging Face's library, loaded only now and set up for this app."""
    # Only its plain transfer can be stopped from outside, and nothing but the files should be asked for.
    os.environ.update(HF_HUB_DISABLE_XET="1", HF_HUB_DISABLE_TELEMETRY="1")
    import huggingface_hub.constants
    import huggingface_hub.file_download

    huggingface_hub.constants.DOWNLOAD_CHUNK_SIZE = _CHUNK_BYTES
    return huggingface_hub


def downloaded_folder() -> Path | None:
    """The model's folder in Hugging Face's own cache, if it is there. Another program's copy counts too."""
    paths = [_hub().try_to_load_from_cache(MODEL_NAME, name, revision=REVISION) for name in FILES]
    if not all(isinstance(path, str) for path in paths):
        return None
    return Path(paths[0]).parent


def download(progress: Progress, afresh: bool = False, call: NetworkCaller = operator.call) -> Path:
    """Download what is still missing of the model, and return its folder in Hugging Face's cache.

    With `afresh`, files that are complete are replaced too. Whatever waits for the network goes through
    `call`, which may stop waiting by raising a CancelledError.
    """
    from filelock import FileLock, Timeout

    hub = _hub()
    repository = Path(hub.constants.HF_HUB_CACHE) / f"models--{MODEL_NAME.replace('/', '--')}"
    folder = repository / "snapshots" / REVISION
    unfinished = repository / "blobs"
    hub.set_client_factory(partial(_client, progress))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        unfinished.mkdir(exist_ok=True)
        with FileLock(unfinished / "download.lock", timeout=_LOCK_SECONDS):
            for name in FILES:
                if (folder / name).is_file() and not afresh:
                    progress.done += (folder / name).stat().st_size
                else:
                    part = unfinished / f"{REVISION}-{name}.incomplete"
                    with part.open("ab") as file:
                        call(partial(_fetch_the_rest, name, file, progress))
                    part.replace(folder / name)
    except (CancelledError, InputError):
        raise
    except Timeout as error:
        raise InputError("Another window is downloading the model. Wait for it to finish") from error
    except Exception as error:  # the network, the server and the disk each fail in their own ways
        raise _failure(error, progress) from error
    return folder


def _fetch_the_rest(name: str, file: BinaryIO, progress: Progress) -> None:
    """Add to an unfinished file whatever it lacks."""
    from tqdm import tqdm

    hub = _hub()
    if hub.is_offline_mode():
        raise InputError(
            "Downloads are turned off by HF_HUB_OFFLINE or TRANSFORMERS_OFFLINE. "
            "Unset that variable and start the app again, or choose a folder that holds the model"
        )
    address = hub.hf_hub_url(MODEL_NAME, name, revision=REVISION, endpoint=_endpoint())
    # With no network this fails at once, where the transfer would go on trying.
    metadata = hub.get_hf_file_metadata(address, token=False)
    if metadata.commit_hash != REVISION or metadata.size is None:
        raise InputError(
            "{source} answered with something other than the model. The network may need you to sign in",
            source=source(),
        )
    if file.tell() > metadata.size:
        file.seek(0)
        file.truncate()
    earlier_files = progress.done
    progress.done += file.tell()

    class Counter(tqdm):  # type: ignore[type-arg]
        """Stands in for the library's progress bar, to count the bytes and to stop when asked."""

        def __init__(self, **_: Any) -> None:
            super().__init__(file=io.StringIO(), disable=True)

        def update(self, n: float | None = 1) -> None:
            progress.stop_if_cancelled()
            # The file's length is used, because a server that cannot resume makes it start again.
            progress.done = earlier_files + file.tell() + max(int(n or 0), 0)

    hub.file_download.http_get(
        address,
        file,
        resume_size=file.tell(),
        # The place to resume from is a place in the file itself, so it may not be sent compressed.
        headers={"Accept-Encoding": "identity"},
        expected_size=metadata.size,
        tqdm_class=Counter,
    )


def _client(progress: Progress) -> "httpx2.Client":
    """The library's connection. It uses the system's proxy, and sends nothing after a cancel."""
    import httpx2

    # GNOME writes a SOCKS proxy as socks://, which httpx refuses.
    for variable in ("all_proxy", "ALL_PROXY"):
        if os.environ.get(variable, "").startswith("socks://"):
            os.environ[variable] = os.environ[variable].replace("socks://", "socks5://")

    def note_the_answer(response: httpx2.Response) -> None:
        progress.is_server_busy = response.status_code == HTTPStatus.TOO_MANY_REQUESTS

    return httpx2.Client(
        follow_redirects=True,
        event_hooks={"request": [lambda _: progress.stop_if_cancelled()], "response": [note_the_answer]},
    )


def _failure(error: Exception, progress: Progress) -> InputError:
    """The error to show for a download that has failed."""
    if progress.is_server_busy:
        return InputError("{source} has too many requests. Try again in a few minutes", source=source())
    return InputError(
        "The model could not be downloaded from {source}. Check the connection and the disk ({cause})",
        source=source(),
        cause=quoted(error.__cause__ or error),
    )
