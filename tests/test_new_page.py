"""The page that docs/architecture.md adds, added to a copy of the source in just the way that it says."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
LESSON = {
    "format": "softmax-explorer",
    "version": 2,
    "scenes": [
        {
            "page": "coin",
            "example": "bent",
            "title": "A bent coin",
            "states": {"coin": {"heads": 0.8}},
            "script": {
                "steps": [{"reveal": ["chances"]}],
                "exercise": {"kind": "predict", "quantity": {"name": "tails"}},
            },
        }
    ],
}
USE = """
from explorer.cli import main
from explorer.lessons.exercises import answering
from explorer.lessons.files import from_bytes, to_bytes
from explorer.lessons.library import open_lesson
from explorer.ui.shell.commands import COMMANDS

assert COMMANDS["coin"].keys[0].startswith("Ctrl+")
solved = answering(open_lesson("explorer/topics/coin/examples.softmax"), "0.2", None)
assert solved.is_solved and from_bytes(to_bytes(solved)).scene == solved.scene
raise SystemExit(main("render --example bent --page coin --view toss --out coin.svg".split()))
"""


def test_a_page_is_two_folders_and_a_line(tmp_path):
    for folder in ("explorer", "assets"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for name, code in re.findall(
        r"```python\n# (\S+)\n(.*?)```", (ROOT / "docs/architecture.md").read_text("utf-8"), re.S
    ):
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).with_name("__init__.py").touch()
        (tmp_path / name).write_text(code, "utf-8")
    (tmp_path / "explorer/topics/coin/examples.softmax").write_text(json.dumps(LESSON))
    registry = tmp_path / "explorer/topics/registry.py"
    registry.write_text(registry.read_text().replace('"network",\n', '"network",\n    "coin",\n'))
    result = subprocess.run([sys.executable, "-c", USE], cwd=tmp_path, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    assert {"0.800", "0.200", "Heads or tails"} <= set(
        re.findall(">([^<>]+)</text", (tmp_path / "coin.svg").read_text("utf-8"))
    )
