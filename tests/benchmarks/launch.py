"""From launch to the first paint, beside a script that shows one empty pyqtgraph plot. It needs a display."""

import subprocess
import sys

from measuring import ROOT, fastest, report

EXIT_AFTER_PAINT = """
import os
from PySide6.QtCore import QTimer
def exit_after_paint(kind):
    paint = kind.paintEvent
    kind.paintEvent = lambda self, event: (paint(self, event), QTimer.singleShot(0, lambda: os._exit(0)))[0]
"""
BARE = """
import pyqtgraph as pg
exit_after_paint(pg.GraphicsView)
pg.mkQApp()
plot = pg.PlotWidget()
plot.resize(1280, 720)
plot.show()
pg.exec()
"""
APP = """
import pyqtgraph as pg
exit_after_paint(pg.GraphicsView)
from explorer.cli import main
main([])
"""


def launch(script):
    return fastest(
        lambda: subprocess.run([sys.executable, "-c", EXIT_AFTER_PAINT + script], cwd=ROOT, check=True), 9
    )


if __name__ == "__main__":
    bare, app = launch(BARE), launch(APP)
    report("Launch to first paint", f"{app:.2f} s, {app / bare:.2f} × the bare {bare:.2f} s")
