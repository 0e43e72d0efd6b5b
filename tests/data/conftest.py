import pytest

from explorer import read_dataset


@pytest.fixture
def read(tmp_path):
    """Saves some bytes or text as a file, and reads that with `read_dataset`."""

    def read(content, name="table.dat", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_dataset(path, **options)

    return read
