"""The defaults of version 2 that version 3 has changed.

A file leaves out what is at its default, so a version 2 scene must now say these things itself.
What is damaged is passed on as it is, for the reader to refuse.
"""

from typing import Any

import msgspec

Json = dict[str, Any]


def with_old_defaults(scene: Json) -> Json:
    """A version 2 scene that says outright what it used to leave to the defaults.

    The run on Boundaries was untrained. Network always showed that run, and its first view was Diagram.
    """
    states = msgspec.convert(scene.get("states", {}), dict[str, Json])
    views = msgspec.convert(scene.get("views", {}), Json)
    # An experiment that names no field is the untrained spiral.
    experiment = states.get("experiment", {})
    network = states.get("network", {}) | {"source": "boundaries"}
    return scene | {
        "states": states | {"experiment": experiment, "network": network},
        "views": {"network": "diagram"} | views,
    }
