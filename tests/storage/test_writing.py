"""A file is written whole or not at all."""

import errno
import os
import stat
import sys
import time

import pytest

from explorer.messages import InputError
from explorer.ui.files.writing import write_atomically

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has other modes and links")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_file_is_made_and_replaced_with_nothing_left_beside_it(tmp_path):
    for content in (b"a longer first version", b"second"):
        write_atomically(tmp_path / "lesson", content)
        assert contents(tmp_path) == {"lesson": content}


def test_a_full_disk_is_named_and_leaves_the_old_file(tmp_path, monkeypatch):
    path = tmp_path / "lesson"
    path.write_bytes(b"old")
    meanwhile = {}

    def fail(_):
        meanwhile.update(contents(tmp_path))
        raise OSError(errno.ENOSPC, "No space left")

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(InputError, match=r"Cannot write .*lesson: No space left"):
        write_atomically(path, b"new")
    assert sorted(meanwhile.values()) == [b"new", b"old"]
    assert contents(tmp_path) == {"lesson": b"old"}


def test_a_read_only_file_is_not_replaced(tmp_path, monkeypatch):
    path = tmp_path / "lesson"
    path.write_bytes(b"old")
    # An administrator may write to any file, so a mode would not do.
    monkeypatch.setattr(os, "access", lambda _, wanted: wanted != os.W_OK)
    with pytest.raises(InputError, match="Permission denied"):
        write_atomically(path, b"new")
    assert contents(tmp_path) == {"lesson": b"old"}


def test_a_folder_and_a_path_in_no_folder_are_refused(tmp_path):
    with pytest.raises(InputError, match="Permission denied"):
        write_atomically(tmp_path, b"new")
    with pytest.raises(InputError, match="No such file"):
        write_atomically(tmp_path / "gone" / "lesson", b"new")


@posix_only
def test_a_link_stays_a_link_and_a_private_file_stays_private(tmp_path):
    target = tmp_path / "lesson"
    target.touch(mode=0o600)
    link = tmp_path / "link"
    link.symlink_to(target)
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert (target.read_bytes(), stat.S_IMODE(target.stat().st_mode)) == (b"new", 0o600)


def test_only_our_own_old_drafts_are_cleared_away(tmp_path):
    ages = {".softmax-explorer-old.tmp": 60, ".softmax-explorer-new.tmp": 0, "other.tmp": 60}
    for name, age in ages.items():
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (time.time() - age,) * 2)
    write_atomically(tmp_path / "lesson", b"new")
    assert set(contents(tmp_path)) == {".softmax-explorer-new.tmp", "other.tmp", "lesson"}


def test_an_old_draft_that_cannot_be_deleted_does_not_stop_a_save(tmp_path):
    draft = tmp_path / ".softmax-explorer-old.tmp"
    draft.mkdir()
    os.utime(draft, (time.time() - 60,) * 2)
    write_atomically(tmp_path / "lesson", b"new")
    assert (tmp_path / "lesson").read_bytes() == b"new"


@pytest.mark.parametrize(("age", "stays"), [(30, True), (31, False)])
def test_a_draft_is_given_half_a_minute(tmp_path, monkeypatch, age, stays):
    draft = tmp_path / ".softmax-explorer-draft.tmp"
    draft.touch()
    os.utime(draft, (1000, 1000))
    monkeypatch.setattr(time, "time", lambda: 1000 + age)
    write_atomically(tmp_path / "lesson", b"new")
    assert draft.exists() is stays
