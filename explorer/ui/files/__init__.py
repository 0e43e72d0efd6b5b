"""Everything that enters or leaves the window: saved work, tables and figures."""
