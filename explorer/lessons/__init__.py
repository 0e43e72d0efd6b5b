"""Scenes, lessons, exercises and the file format."""
