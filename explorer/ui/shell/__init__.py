"""The window, its menus and its keys."""
