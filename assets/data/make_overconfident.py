"""Overfits a digit reader, and stores its logits for the test digits. The Confidence view opens on them.

    python assets/data/make_overconfident.py

Saved lessons refer to the file without holding it, so it may not change once it is released.
"""

from pathlib import Path

import numpy as np

from explorer import Classifier
from explorer.data.digits import load_digits
from explorer.topics.model_logits import OVERCONFIDENT

# So few digits, trained on for so long with no regularisation, are learnt by heart.
TRAINING_DIGITS = 500
EPOCHS = 200

if __name__ == "__main__":
    digits, is_test = load_digits()
    training = np.flatnonzero(~is_test)[:TRAINING_DIGITS]
    model = Classifier(hidden=(64,), optimizer="adam", learning_rate=0.01, batch_size=128, standardize=False)
    model.fit(digits.points[training], digits.labels[training], epochs=EPOCHS)
    np.savez_compressed(
        Path(__file__).parent / OVERCONFIDENT,
        logits=model.logits(digits.points[is_test]).astype(np.float32),
        labels=digits.labels[is_test].astype(np.uint8),
    )
