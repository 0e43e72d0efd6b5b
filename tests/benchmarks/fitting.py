"""Training speed beside scikit-learn, and its growth with the number of points."""

import tracemalloc
import warnings

from measuring import fastest, report

from sklearn.neural_network import MLPClassifier

from explorer import Classifier, make_dataset


def beside_sklearn(batch, epochs):
    data = make_dataset("spiral", points=600)
    X, y = (data.points - data.points.mean(axis=0)) / data.points.std(axis=0), data.labels
    ours = Classifier(hidden=(16, 16), learning_rate=0.05, batch_size=batch)
    theirs = MLPClassifier(
        (16, 16),
        solver="sgd",
        momentum=0,
        alpha=0,
        learning_rate_init=0.05,
        batch_size=batch or len(X),
        max_iter=epochs,
        n_iter_no_change=epochs,
        random_state=0,
    )
    with warnings.catch_warnings(action="ignore"):
        pairs = [
            (fastest(lambda: ours.fit(X, y, epochs), 1), fastest(lambda: theirs.fit(X, y), 1))
            for _ in range(9)
        ]
    mine, other = map(min, zip(*pairs, strict=True))
    report(f"Classifier.fit, batch {batch or 'full'}", f"{other / mine:.1f} × MLPClassifier's speed")


def growth(points, epochs=50):
    data, model = make_dataset("spiral", points=points), Classifier(hidden=(16, 16))
    seconds = fastest(lambda: model.fit(data.points, data.labels, epochs)) / epochs
    tracemalloc.start()
    model.fit(data.points, data.labels, 2)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    report(f"A step on {points:,} points", f"{1000 * seconds:.2f} ms, {peak / 1e6:.2f} MB")


if __name__ == "__main__":
    beside_sklearn(32, 100)
    beside_sklearn(None, 500)
    for points in (300, 3000, 30_000):
        growth(points)
