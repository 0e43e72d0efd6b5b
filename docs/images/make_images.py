"""Makes the README's pictures from the real window. Run it on Linux, with Pillow installed."""

import os
import tempfile
from pathlib import Path

from PIL import Image
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from explorer.lessons.document import Document
from explorer.lessons.library import on_page, open_lesson, opening_scene
from explorer.ui.shell.window import Window

FOLDER = Path(__file__).parent
SIZE = (1280, 720)
# Long enough for changes to glide, and for a map to be drawn sharp.
SETTLING_MS = 1500

# The page and the view of each still picture.
VIEWS = {
    "softmax": ("softmax", "bars"),
    "weights": ("weights", "arrows"),
    "network": ("network", "folds"),
    "digits": ("digits", "draw"),
    "confidence": ("loss", "confidence"),
    "attention": ("next-word", "attention"),
}
LECTURE_SCENE = 26

FILM_SIZE = (800, 450)
FILM_EPOCHS = (0, 5, 20, 40, 60, 80, 100, 130, 200, 400, 1000)
FRAME_MS = 400
LAST_FRAME_MS = 2500


def open_window(document: Document) -> Window:
    window = Window(document)
    window.resize(*SIZE)
    window.show()
    return window


def open_view(page: str, view: str) -> Window:
    return open_window(on_page(Document(opening_scene()), page, None, view))


def photograph(window: Window) -> Image.Image:
    """What the window shows once it has come to rest."""
    QTest.qWait(SETTLING_MS)
    while window.player.busy:
        QTest.qWait(SETTLING_MS)
    return Image.fromqpixmap(window.grab()).convert("RGB")


def with_palette(picture: Image.Image) -> Image.Image:
    """The picture in 256 colours, which makes its file much smaller."""
    return picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=3, dither=Image.Dither.NONE)


def save_still(window: Window, name: str) -> None:
    with_palette(photograph(window)).save(FOLDER / f"{name}.png", optimize=True)
    window.hide()


def save_slide() -> None:
    """Save a scene of the lecture as the room sees it after the last click."""
    lecture = open_lesson("lecture").at(LECTURE_SCENE)
    window = open_window(lecture.after_clicks(len(lecture.scene.script.steps)))
    window.present(True)
    # The window first takes the size of the screen, which is small when there is no display.
    QTest.qWait(SETTLING_MS)
    window.resize(*SIZE)
    save_still(window, "lesson")


def save_film() -> None:
    """Save an animation of both models learning the spiral."""
    window = open_view("boundaries", "side-by-side")
    frames = []
    for epoch in FILM_EPOCHS:
        window.player.go_to(epoch)
        frames.append(photograph(window).resize(FILM_SIZE, Image.Resampling.BOX))
    # With one palette for all frames, the file holds only what changes from one frame to the next.
    palette = with_palette(frames[-1])
    frames = [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]
    durations = [FRAME_MS] * (len(frames) - 1) + [LAST_FRAME_MS]
    frames[0].save(
        FOLDER / "training.gif", save_all=True, append_images=frames[1:], duration=durations, loop=0
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        # Your own settings and progress are neither read nor changed.
        os.environ.update(XDG_CONFIG_HOME=scratch, XDG_DATA_HOME=scratch)
        application = QApplication(["make_images", "-platform", "offscreen"])
        application.setStyle("Fusion")
        for name, (page, view) in VIEWS.items():
            save_still(open_view(page, view), name)
        save_slide()
        save_film()


if __name__ == "__main__":
    main()
