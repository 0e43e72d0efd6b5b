"""Frozen values, and changed copies of them."""

from typing import TYPE_CHECKING, Annotated

from msgspec import Meta, Struct

if TYPE_CHECKING:
    # The same call, but mypy checks the names and types of the fields only under this name.
    from dataclasses import replace
else:
    from msgspec.structs import replace

__all__ = ["Index", "Value", "replace"]

# An index that has gone out of range, because a class or a layer was removed, means the last one.
Index = Annotated[int, Meta(ge=0, le=1_000_000)]


class Value(Struct, frozen=True, forbid_unknown_fields=True):
    """The base of every saved value. A file may leave a default out, so no default may ever change."""
