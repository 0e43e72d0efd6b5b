"""What the cards of the Arrows view show."""

import numpy as np

from explorer.arrays import Flags, Floats
from explorer.runs.snapshot import Snapshot
from explorer.topics.cover import Cover
from explorer.topics.weights.arrows.state import MISCLASSIFIED, PULLS, REGIONS, ArrowOptions
from explorer.topics.weights.linear import INPUTS, animal_classes, logits
from explorer.topics.weights.picture import ArrowPicture, Cloud, Input


def model_of(snapshot: Snapshot) -> Floats:
    """The linear model's matrix [W b]."""
    return snapshot.networks["linear"].matrices[0]


def wrong_points(snapshot: Snapshot) -> Flags:
    """Which points the model gives to a class other than their own."""
    predictions = logits(model_of(snapshot), snapshot.encoded.inputs).argmax(axis=0)
    return np.asarray(predictions != snapshot.data.labels)


def pulls_of(snapshot: Snapshot) -> Floats:
    """Minus the gradient of each class's weights, L2 included. A step is this times the learning rate."""
    trainer = snapshot.trainer("linear")
    X, Y = snapshot.encoded.for_training
    _, summed = trainer.backpropagate(X, Y)
    (gradient,) = trainer.network.as_matrices(trainer.cost_gradient(summed, X.shape[1]))
    return -gradient[:, :INPUTS]


def read_picture(snapshot: Snapshot, options: ArrowOptions, cover: Cover) -> ArrowPicture:
    """The map: the arrows, the standardised points, and the selected point."""
    count = snapshot.data.classes
    is_circled = wrong_points(snapshot)
    if cover.hides(MISCLASSIFIED):
        is_circled = np.zeros_like(is_circled)
    return ArrowPicture(
        classes=animal_classes(count),
        model=model_of(snapshot),
        pulls=None if cover.hides(PULLS) else pulls_of(snapshot),
        inputs=(Input(options.point),),
        chosen_class=options.class_among(count),
        shows_regions=not cover.hides(REGIONS),
        cloud=Cloud(snapshot.encoded.inputs.T, snapshot.data.labels, is_circled),
        chosen_boundary=options.boundary_among(count),
    )
