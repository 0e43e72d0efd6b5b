import gc
import json
import os
import socket
import sys
from pathlib import Path

import pytest
from hypothesis import settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if "WINDIR" in os.environ:
    # There, the offscreen platform has no fonts of its own.
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"]) / "Fonts"))
if sys.platform == "linux":
    # Layouts depend on fonts, so the tests see only those that this file names.
    os.environ["FONTCONFIG_FILE"] = str(Path(__file__).parent / "fonts.conf")
os.environ["OPENBLAS_NUM_THREADS"] = "1"
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# Computed at 50 digits, independently of this code.
_WORKED = json.loads((Path(__file__).parent / "fixtures" / "worked-examples.json").read_text("utf-8"))


def pytest_addoption(parser):
    parser.addoption("--actions", type=int, default=40, help="how many actions the random user takes")
    parser.addoption("--real-threads", action="store_true", help="let the random user's workers be threads")
    parser.addoption("--user-seed", type=int, default=0, help="the random user's seed")


def pytest_collection_finish():
    """The modules and the tests last to the end, so the garbage collector need not go through them again."""
    gc.freeze()


def pytest_generate_tests(metafunc):
    for name, key in (("logit_example", "logits"), ("batch_example", "probabilities"), ("pair_example", "z")):
        if name in metafunc.fixturenames:
            metafunc.parametrize(name, [e for e in _WORKED if key in e], ids=lambda example: example["id"])


@pytest.fixture(scope="session")
def transformers_values():
    return json.loads((Path(__file__).parent / "fixtures" / "transformers-values.json").read_text("utf-8"))


@pytest.fixture(scope="session")
def _tiny_files(tmp_path_factory):
    from tests.tiny_model import write_tiny_model

    folder = tmp_path_factory.mktemp("tiny-model")
    return folder, write_tiny_model(folder)


@pytest.fixture
def tiny_model(_tiny_files, monkeypatch):
    """A folder that the app takes for the real model's."""
    monkeypatch.setattr("explorer.topics.next_word.model.WEIGHTS_SHA256", _tiny_files[1])
    return _tiny_files[0]


@pytest.fixture
def no_model(tmp_path, monkeypatch):
    """Hugging Face's cache is an empty folder of the test's own, and nothing listens at the hub's port."""
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "models"))
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "models"))
    with socket.create_server(("127.0.0.1", 0)) as unused:
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{unused.getsockname()[1]}")


@pytest.fixture
def mirror(tiny_model, no_model, monkeypatch):
    """A hub on this machine that serves the tiny model, and that is reached with no proxy."""
    from tests.mirror import Mirror, serving

    for variable in list(os.environ):
        if variable.lower().endswith("_proxy"):
            monkeypatch.delenv(variable)
    with serving(Mirror(tiny_model)) as server:
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        yield server
        server.gate.set()
