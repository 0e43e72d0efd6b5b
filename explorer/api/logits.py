"""Opening the window on a model's logits."""

from numpy.typing import ArrayLike

from explorer.data.logits.arrays import logits_from_arrays


def show_logits(logits: ArrayLike, labels: ArrayLike) -> None:
    """Open the Confidence view on a model's logits, of shape (m, K), and the m true labels.

    Either may be an array, a DataFrame or a tensor. It blocks until the window closes, unless a Qt event
    loop is running, as it is after %gui qt.
    """
    reading = logits_from_arrays(logits, labels)
    # Imported here so that the rest of the API never loads Qt.
    from explorer.ui.shell.application import show_labelled_logits

    show_labelled_logits(reading)
