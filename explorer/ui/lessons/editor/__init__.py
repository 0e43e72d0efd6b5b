"""Writing a lesson, beside a live preview of the scene."""
