"""The sizes within which the window stays responsive and every readout is right."""

MIN_CLASSES = 2
# This is for the views that give each class a colour and a marker. Training and the maths take any number.
MAX_SHOWN_CLASSES = 10
# A network's hidden layers, and the units in each.
MAX_LAYERS = 6
MAX_UNITS = 128
# The size of a data set.
MAX_POINTS = 100_000
MAX_FEATURES = 1_000
# A table has room for a label and an id beside its features.
MAX_COLUMNS = MAX_FEATURES + 2
# Points × features.
MAX_VALUES = 10_000_000
MAX_FILE_BYTES = 50_000_000
MAX_SCENES = 500
# The predictions that the Loss page compares side by side.
MAX_PREDICTIONS = 8
# A model's logits for the Confidence view. Half of the rows fit the temperature, and half fill ten bins.
MAX_LOGIT_CLASSES = 1_000
MIN_LOGIT_ROWS = 20
MAX_EPOCHS = 1_000_000_000
# The training that one export may replay, in steps and in multiplications. Either takes about a minute.
MAX_REPLAY_STEPS = 100_000
MAX_REPLAY_WORK = 200_000_000_000
# The largest sizes of numbers, which leave room to calculate with them in float64.
MAX_LOGIT = 1e300
# Many logits are kept in float32.
MAX_MODEL_LOGIT = 1e30
MAX_COORDINATE = 1e100
MAX_WEIGHT = 1e12
