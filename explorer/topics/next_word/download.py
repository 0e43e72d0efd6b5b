"""Fetching the model from Hugging Face, or the mirror in HF_ENDPOINT: the app's only use of the network."""

import io
import os
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any
from urllib.parse import urlsplit

from explorer.messages import InputError, quoted
from explorer.topics.next_word.model import FILES, MODEL_NAME, WEIGHTS

REVISION = "93efa2f097d58c2a74874c7e644dbc9b0cee75a2"
DOWNLOAD_BYTES = 271_165_812


@dataclass
class Progress:
    """How many bytes have come, and whether to stop. The window shares it with the thread that downloads."""

    done: int = 0
    cancelled: bool = False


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

    # Links need special rights on Windows, and under Wine they are lost without an error.
    huggingface_hub.constants.HF_HUB_DISABLE_SYMLINKS = True
    return huggingface_hub


def downloaded_folder() -> Path | None:
    """The model's folder in Hugging Face's own cache, if it is there. Another program's copy counts too."""
    paths = [_hub().try_to_load_from_cache(MODEL_NAME, name, revision=REVISION) for name in FILES]
    if not all(isinstance(path, str) for path in paths):
        return None
    return Path(paths[0]).parent


def download(progress: Progress, afresh: bool = False) -> Path:
    """Download the model, and return its folder. With `afresh`, a copy in the cache is replaced."""
    from tqdm import tqdm

    class Counter(tqdm):  # type: ignore[type-arg]
        """Stands in for the library's progress bar, to count the bytes and to stop when asked."""

        def __init__(self, **options: Any) -> None:
            super().__init__(file=io.StringIO(), disable=True)
            progress.done += options.get("initial", 0)

        def update(self, n: float | None = 1) -> None:
            progress.done += int(n or 0)
            if progress.cancelled:
                raise InterruptedError

    try:
        # With no network this fails at once, where a download would go on trying for half a minute.
        address = _hub().hf_hub_url(MODEL_NAME, WEIGHTS, revision=REVISION, endpoint=_endpoint())
        _hub().get_hf_file_metadata(address, token=False)
        paths = {
            name: _hub().hf_hub_download(
                MODEL_NAME,
                name,
                revision=REVISION,
                endpoint=_endpoint(),
                token=False,
                force_download=afresh,
                tqdm_class=Counter,
            )
            for name in FILES
        }
    except Exception as error:  # the network, the server and the disk each fail in their own ways
        cause = error.__cause__ or error
        raise InputError(
            "The model could not be downloaded from {source}. Check the connection and the disk ({cause})",
            source=source(),
            cause=quoted(cause),
        ) from error
    return Path(paths[WEIGHTS]).parent
