import json
from xml.etree import ElementTree

import pytest
from PySide6.QtWidgets import QProgressDialog

from explorer.cli import main
from explorer.topics.registry import TOPICS
from explorer.ui.cards.card import Card
from explorer.ui.files import waiting
from explorer.ui.files.figures import Figure, save_figure
from tests.ui.painting import Painting
from tests.ui.test_files_in_window import preview_of


def lesson_with(tmp_path, **states):
    scene = {"page": "boundaries", "title": "t", "states": states}
    (tmp_path / "l.softmax").write_text(
        json.dumps({"format": "softmax-explorer", "version": 2, "scenes": [scene]})
    )
    return tmp_path / "l.softmax"


def test_an_endless_replay_shows_its_progress_and_can_be_stopped(start, tmp_path, capsys):
    path, user = lesson_with(tmp_path, experiment={"epoch": 10**9}), start()
    for name in ("out.png", "out.pdf"):
        assert main(["render", str(path), "--out", str(tmp_path / name)]) == 2
        assert "limit of 100,000 steps" in capsys.readouterr().err
    user.window.open_file(path)
    user.window.store.requested.emit("copy-page")
    assert "limit of 100,000 steps" in user.read("notice")
    user.elapse(0.5)
    first = user.read("replay")
    user.elapse(0.5)
    assert first != user.read("replay") and first.endswith("of 1,000,000,000")
    user.click("Stop here")
    assert 0 < user.scene.experiment.epoch == int(user.read("epoch")) < 10**6
    assert not user.window.findChild(type(user.find("epoch")), "replay").isVisible()


def test_a_hundred_thousand_events_open(start, tmp_path):
    events = [
        {"kind": "add", "epoch": k // 20_000, "points": [[k / 1e5, 0]], "label": k % 2} for k in range(50_000)
    ]
    events += [{"kind": "move", "epoch": 2, "index": k, "to": [0, k / 1e5]} for k in range(50_000)]
    user = start(lesson=lesson_with(tmp_path, experiment={"epoch": 3, "events": events}))
    assert len(user.window.player.snapshot.data) == len(user.scene.experiment.data) + 50_000
    assert user.window.player.snapshot.data.points[49_999].tolist() == [0, 0.49999]


def test_a_long_export_can_be_cancelled_and_writes_nothing(start, tmp_path, monkeypatch):
    user = start(lesson="lecture")
    monkeypatch.setattr(waiting, "_PATIENCE_SECONDS", 0)
    user.answers = [(), tmp_path / "deck.pdf", QProgressDialog]
    user.choose("Lessons", "For teachers", "Save the lesson as PDF slides…")
    assert not (user.answers or list(tmp_path.glob("*.pdf")) or user.visible(QProgressDialog))
    user.press("PgDown")
    assert user.scene.script.done == 1


def look_at_every_view(user):
    for page in ("boundaries", "network"):
        for view in TOPICS[page].views:
            user.window.store.show(user.scene.showing(page, view))
            user.rest()
            assert all(Painting(card).texts for card in user.visible(Card))


@pytest.mark.parametrize("rows", ["{k}e-320,{n}e-323", "{k}e-310,{n}", "5e-324,{n}e-300"])
def test_subnormal_coordinates_are_drawn(start, rows):
    user = start("boundaries")
    user.paste("x,y,label\n" + "".join(rows.format(k=k, n=k % 5) + f",{'ab'[k % 2]}\n" for k in range(12)))
    preview_of(user).grab()
    user.click("Use these points")
    user.train(3)
    user.drag(user.find("map-linear"), (0.3, 0.3), (0.6, 0.6))
    user.wheel(user.find("map-linear"))
    look_at_every_view(user)


def test_so_is_a_subnormal_zoom(start, tmp_path):
    look_at_every_view(
        start(lesson=lesson_with(tmp_path, maps={"window": [0, 2e-323, 0, 1e-310], "pair_lines": True}))
    )


@pytest.mark.parametrize("page", ["softmax", "gradient"])
def test_a_control_character_in_a_name_leaves_the_svg_whole(start, tmp_path, page):
    user = start(page, lesson=lesson_with(tmp_path, logits={"names": ["a\x01", "\x00\x1b[0m", "\uffff"]}))
    for view in TOPICS[page].views:
        user.window.store.show(user.scene.showing(page, view))
        save_figure(tmp_path / "f.svg", Figure(user.window.store.document, user.window.language))
        assert ElementTree.parse(tmp_path / "f.svg").findall(".//{*}text")
