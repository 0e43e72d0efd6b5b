"""The Confidence view, and a person's own logits on their way into it."""

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QDialog, QMessageBox
from scipy.special import softmax

import explorer
from explorer.cli import main
from explorer.lessons.library import open_lesson
from explorer.topics.loss.batch import BATCH
from explorer.topics.loss.confidence.state import CONFIDENCE
from explorer.topics.model_logits import own_logits, shown_logits
from explorer.topics.softmax.logits import LOGITS
from explorer.topics.states import States
from explorer.ui.files import shelf
from explorer.ui.files.logits_preview import LogitsPreview
from explorer.ui.files.table_preview import TablePreview
from explorer.ui.shell import application
from tests.ui.conftest import LEFT
from tests.ui.painting import CLASSES, NEGATIVE, Painting, on_plot
from tests.ui.scenes import steps

RNG = np.random.default_rng(0)
Z = 3 * RNG.normal(size=(200, 3)).round(3)
Y = (Z / 2 + RNG.gumbel(size=Z.shape)).argmax(axis=1)
ANIMALS = np.array(["dog", "cat", "hen"])
SURE = softmax(Z[1::2], axis=1).max(axis=1).mean()
HEADLINE = f"{SURE:.0%} sure, {(Z.argmax(axis=1) == Y)[1::2].mean():.0%} right"


def table(columns=ANIMALS):
    return pd.DataFrame(Z, columns=columns).assign(label=ANIMALS[Y]).to_csv(index=False)


def preview(user, kind):
    """The dialog of this kind, once it has read its table."""

    def ready():
        return [each for each in user.visible(kind) if each.notes.text() != "Reading…"]

    user.wait(ready)
    assert len(user.visible(QDialog)) == 1
    return ready()[0]


def drop(user, path):
    contents = QMimeData()
    contents.setUrls([QUrl.fromLocalFile(str(path))])
    keys = Qt.KeyboardModifier.NoModifier
    user.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, contents, LEFT, keys))
    user.settle()


def test_the_bars_and_the_curves_are_painted_where_the_numbers_say(start):
    user = start(view="confidence")
    z, y = shown_logits(States()).rows(slice(1, None, 2))
    confidence = softmax(z, axis=1).max(axis=1)
    is_right = z.argmax(axis=1) == y
    plot = user.find("card-reliability").plot
    painting = Painting(plot)
    for low in (0.5, 0.6, 0.7, 0.8, 0.9):
        inside = (low < confidence) & (confidence <= low + 0.1)
        x = int(on_plot(plot, low + 0.02, 0.5)[0, 0])
        top = np.flatnonzero(painting.where("#3f90da")[:, x])[0]
        assert painting.up()(top) == pytest.approx(is_right[inside].mean(), abs=0.01)
        assert str(inside.sum()) in painting.texts
    # The bin from 0.4 has five rows, so its bar is pale.
    assert not painting.where("#3f90da")[:, int(on_plot(plot, 0.42, 0.5)[0, 0])].any()
    plot = user.find("card-declining").plot
    points = [((confidence >= t).mean(), is_right[confidence >= t].mean()) for t in (0.6, 0.99, 0.999)]
    assert Painting(plot).share_with("#1c2330", on_plot(plot, *np.transpose(points))) == 1


def test_while_the_accuracy_is_covered_only_the_confidence_is_marked(lesson):
    user = lesson({"page": "loss", "views": {"loss": "confidence"}} | steps({"reveal": ["reliability"]}))
    user.rest()
    z, _ = shown_logits(States()).rows(slice(1, None, 2))
    confidence = softmax(z, axis=1).max(axis=1)
    plot = user.find("card-reliability").plot
    painting = Painting(plot)
    assert not painting.where(CLASSES[0]).any()
    for low in (0.5, 0.6, 0.7, 0.8, 0.9):
        claimed = confidence[(low < confidence) & (confidence <= low + 0.1)].mean()
        assert painting.has(NEGATIVE, *on_plot(plot, low + 0.02, claimed)[0], reach=1)


def test_best_t_repairs_the_confidence_and_changes_no_prediction(start):
    user = start(view="confidence")
    assert (user.read("sure-and-right"), user.read("ece")) == ("94% sure, 80% right", "Mean gap (ECE) 0.138")
    user.click("Best T")
    assert user.read("sure-and-right").endswith("80% right")
    assert (user.read("best-t"), user.read("ece")) == ("Lowest at T = 3.15", "Mean gap (ECE) 0.027")
    user.press("Ctrl+Z")
    user.drag(user.find("Temperature on the curve"), (0.4, 0.5), (0.5, 0.5), (0.6, 0.5))
    assert 2.5 <= user.scene[CONFIDENCE].temperature <= 3.3
    user.press("Ctrl+Z")
    user.find("Temperature on the curve").setFocus()
    user.press("Right")
    assert 1 < user.scene[CONFIDENCE].temperature < 1.5
    user.drag(user.find("Share answered"), (0.3, 0.5), (0.6, 0.5))
    assert user.read("share-answered") in [f"Answers {percent}%" for percent in range(55, 67)]


def test_a_bin_lists_its_mistakes_and_one_opens_on_the_softmax_page(start):
    user = start(view="confidence")
    plot = user.find("card-reliability").plot
    user.click(plot, QPoint(*on_plot(plot, 0.85, 0.3)[0].astype(int).tolist()))
    plot.setFocus()
    user.press("Left")
    listed = user.numbers("confident-mistakes")
    assert all(0.7 < float(text) <= 0.8 for text in listed["Confidence"])
    user.click_cell("Confident mistakes", 1, 2)
    logits = user.scene[LOGITS]
    assert (user.scene.page, logits.names[logits.target]) == ("softmax", listed["True"][1])
    assert f"{softmax(logits.z).max():.3f}" == listed["Confidence"][1]
    user.click("Back to where these logits came from")
    user.type("Threshold", "0.5")
    assert user.find("card-declining")


@pytest.mark.parametrize("page", ["digits", "boundaries"])
def test_a_run_sends_its_test_logits(start, page):
    user = start(page, view="errors")
    snapshot = user.window.player.snapshot
    model = user.scene.run_options.inspected
    user.click("See this model's confidence on the test points")
    z, y = shown_logits(user.scene.states).rows(slice(None))
    assert (user.scene.view, user.scene.has_own_data) == ("confidence", False)
    assert (z.argmax(axis=1) == y).mean() == snapshot.scores[model].accuracy(snapshot.encoded.test)


def test_a_table_with_columns_named_after_its_labels_is_offered_as_logits_anywhere(start):
    user = start("boundaries")
    user.paste(table())
    assert "200 rows and 3 classes: dog, cat, hen." in preview(user, LogitsPreview).notes.text()
    user.click("These are points to train on")
    assert "200 points" in preview(user, TablePreview).notes.text()
    user.click("These are logits")
    preview(user, LogitsPreview)
    user.click("Use these logits")
    assert user.read("sure-and-right") == HEADLINE


def test_the_encoding_of_a_file_of_logits_can_be_chosen_when_it_was_a_guess(start, tmp_path):
    names = ["кот", "пёс", "сыч"]
    path = tmp_path / "logits.csv"
    path.write_bytes(pd.DataFrame(Z, columns=names).assign(y=Y).to_csv(index=False).encode("cp1251"))
    user = start(view="confidence")
    user.window.open_file(path)
    dialog = preview(user, LogitsPreview)
    assert "is a guess" in dialog.notes.text() and dialog.encoding_box.isVisible()
    dialog.encoding_box.picked.emit("cp1251")
    user.wait(lambda: "3 classes: кот, пёс, сыч." in dialog.notes.text())
    user.click("Use these logits")
    assert shown_logits(user.scene.states).names == tuple(names)


def test_any_other_table_follows_the_view_and_a_refusal_loses_nothing(start):
    user = start(view="confidence")
    user.paste(pd.DataFrame(Z).assign(y=Y).to_csv())
    preview(user, LogitsPreview)
    user.click("Use these logits")
    kept = user.scene
    user.focus()
    user.paste(table(["a", "b", "c"]))
    assert "fits none of the 3 columns" in preview(user, LogitsPreview).notes.text()
    user.click("Cancel")
    assert user.scene == kept and user.read("sure-and-right") == HEADLINE
    user.focus()
    user.click("view-batch")
    user.paste(table(["a", "b", "c"]))
    preview(user, TablePreview).reject()


def test_dropped_logits_are_work(start, tmp_path):
    np.savez(tmp_path / "outputs.npz", logits=Z, labels=Y)
    np.savez(tmp_path / "few.npz", logits=Z[:3], labels=Y[:3])
    user = start()
    drop(user, tmp_path / "outputs.npz")
    drop(user, tmp_path / "few.npz")
    assert user.read("sure-and-right") == HEADLINE
    assert user.read("logits-source") == "Your own logits: 200 rows, 3 classes"
    logits = own_logits(user.scene.states)

    def is_kept_in(pattern):
        return any(
            own_logits(open_lesson(path).scene.states) == logits for path in shelf.data_folder().glob(pattern)
        )

    user.wait(lambda: is_kept_in("autosave-*.softmax"))
    user.choose("Examples", "overfitted digit reader")
    assert user.read("sure-and-right") == "94% sure, 80% right"
    user.wait(lambda: is_kept_in("typed-*.softmax"))
    user.press("Ctrl+Z")
    assert user.read("sure-and-right") == HEADLINE
    user.answers = [QMessageBox.StandardButton.Save, tmp_path / "work.softmax"]
    user.press("Ctrl+N")
    assert own_logits(open_lesson(tmp_path / "work.softmax").scene.states) == logits


def test_show_logits_and_render_open_the_view(start, tmp_path, monkeypatch):
    monkeypatch.setattr(application, "_ipython_runs_qt", lambda: True)
    explorer.show_logits(pd.DataFrame(Z, columns=ANIMALS), ANIMALS[Y])
    (window,) = application._open_windows
    assert HEADLINE in Painting(window).texts and window.store.has_unsaved_work
    window.store.mark_saved(window.store.document)
    window.close()
    (tmp_path / "outputs.csv").write_text(table())
    assert (
        main(["render", "--logits", str(tmp_path / "outputs.csv"), "--out", str(tmp_path / "out.svg")]) == 0
    )
    assert HEADLINE in (tmp_path / "out.svg").read_text("utf-8")


def test_a_printed_tensor_becomes_the_batch(start):
    user = start(view="batch")
    user.paste(
        "tensor([[ 2.0000, -1.0000,  0.5000],\n        [ 0.0000,  1.0000,  3.0000]], grad_fn=<MmBackward0>)"
    )
    batch = user.scene[BATCH]
    assert (batch.kind, batch.values.values.tolist()) == ("logits", [[2, -1, 0.5], [0, 1, 3]])
    user.paste("tensor([[0.3333, 0.3333, 0.3333],\n        [0.5000, 0.2500, 0.2500]])")
    assert user.scene[BATCH].kind == "probabilities"
    assert user.scene[BATCH].values.values[0] == pytest.approx([1 / 3] * 3)
