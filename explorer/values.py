"""The bases of frozen data, `Value` and `Record`, and `replace`, which makes a changed copy of either."""

from typing import TYPE_CHECKING, Annotated

from msgspec import Meta, Struct

if TYPE_CHECKING:
    # The two functions are called alike, but mypy checks the fields' names and types only for this one.
    from dataclasses import replace
else:
    from msgspec.structs import replace

__all__ = ["Index", "Record", "Value", "replace"]

# An index that has gone out of range, because a class or a layer was removed, means the last one.
Index = Annotated[int, Meta(ge=0, le=1_000_000)]


class Value(Struct, frozen=True, forbid_unknown_fields=True):
    """A frozen record that can be saved in a file and read back.

    A file may leave out a field that is at its default, so changing a default needs a migration.
    """


class Record(Struct, frozen=True):
    """Frozen data that is never saved, such as a reading.

    It serves as a frozen dataclass would. That takes about a millisecond to define, which slows the launch.
    """
