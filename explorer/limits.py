"""The sizes within which the window stays responsive and every readout is right."""

MIN_CLASSES = 2
# For the views that give each class a colour and a marker. Training and the maths take any number.
MAX_SHOWN_CLASSES = 10
MAX_LAYERS = 6
MAX_UNITS = 128
MAX_POINTS = 100_000
MAX_FEATURES = 1_000
# Room for a label and an id beside them.
MAX_COLUMNS = MAX_FEATURES + 2
# Points × features.
MAX_VALUES = 10_000_000
MAX_FILE_BYTES = 50_000_000
MAX_SCENES = 500
MAX_PREDICTIONS = 8
MAX_EPOCHS = 1_000_000_000
# Of the training that one export may replay. Either takes about a minute.
MAX_REPLAY_STEPS = 100_000
MAX_REPLAY_WORK = 200_000_000_000
MAX_LOGIT = 1e300
MAX_COORDINATE = 1e100
MAX_WEIGHT = 1e12
