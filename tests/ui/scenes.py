"""Writing a scene's steps as a file has them, and reading its text back from the screen."""

from tests.ui.painting import Painting


def steps(*each, **script):
    return {"script": {"steps": list(each), **script}}


def text(user):
    return "".join(Painting(user.find("scene-text")).texts).replace(" ", "")
