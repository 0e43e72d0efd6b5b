"""The states of a version 2 scene, and the fields that its steps set, as version 3 has them."""

from typing import Any


def with_present_states(scene: dict[str, Any]) -> dict[str, Any]:
    """No state has changed its form between the two versions."""
    return scene
