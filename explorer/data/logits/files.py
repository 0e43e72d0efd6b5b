"""Labelled logits from a file: an .npz of two arrays, or any table."""

import math
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from explorer.data.logits.arrays import logits_from_arrays
from explorer.data.logits.labelled import LogitsReading, check_shape
from explorer.data.logits.table import logits_from_table
from explorer.data.tables.cells import NAMES_IN_A_MESSAGE
from explorer.data.tables.sources import read_cells
from explorer.data.tables.table import find_table
from explorer.limits import MAX_VALUES
from explorer.messages import InputError, quoted

NPZ_SUFFIX = ".npz"
# An array may unpack to this many bytes, which is room for the most logits in float64.
_MOST_BYTES = 8 * MAX_VALUES


def read_logits(path: Path) -> LogitsReading:
    if path.suffix.lower() == NPZ_SUFFIX:
        return logits_from_arrays(*_read_npz(path))
    return logits_from_table(find_table(read_cells(path)))


def _read_npz(path: Path) -> tuple[NDArray[Any], NDArray[Any]]:
    try:
        with zipfile.ZipFile(path) as archive:
            names = [name.removesuffix(".npy") for name in archive.namelist()]
            if not {"logits", "labels"} <= set(names):
                raise InputError(
                    "An .npz file needs arrays named logits and labels, and this one has: {names}. "
                    "Save it with {command}",
                    names=", ".join(map(quoted, names[:NAMES_IN_A_MESSAGE])),
                    command='numpy.savez("outputs.npz", logits=logits, labels=labels)',
                )
            return _read_array(archive, "logits"), _read_array(archive, "labels")
    except InputError:
        raise
    except OSError as error:
        raise InputError("Cannot read {path}: {cause}", path=path, cause=error.strerror or error) from error
    except (zipfile.BadZipFile, zlib.error, ValueError, KeyError, EOFError, RuntimeError) as error:
        raise InputError(
            "This is not an .npz file, or it is damaged: {cause}", cause=quoted(error)
        ) from error


def _read_array(archive: zipfile.ZipFile, name: str) -> NDArray[Any]:
    """One array. Its header is checked first, so that nothing pickled or too large is ever loaded."""
    with archive.open(f"{name}.npy") as file:
        is_first_version = npy.read_magic(file) == (1, 0)
        read_header = npy.read_array_header_1_0 if is_first_version else npy.read_array_header_2_0
        shape, _, dtype = read_header(file)
        if dtype.hasobject:
            raise InputError(
                "{name} is a pickled array, which could run code, so it is not loaded. "
                "Convert it with astype(float) or astype(str), and save it again",
                name=name,
            )
        is_too_large = math.prod(shape) > MAX_VALUES or math.prod(shape) * dtype.itemsize > _MOST_BYTES
        if is_too_large and name == "logits" and shape:
            check_shape(shape[0], math.prod(shape[1:]))
        if is_too_large:
            raise InputError(
                "{name} is larger than the limit of {limit} MB", name=name, limit=_MOST_BYTES // 10**6
            )
        file.seek(0)
        return np.asarray(npy.read_array(file, allow_pickle=False))
