"""Facts of the second lecture."""

import numpy as np
from scipy.special import softmax

# The example that runs through the lecture: the logits (2, 1, 3), with the third class true.
ERRORS = softmax([2, 1, 3]) - [0, 0, 1]
RATE = 0.1
# One step moves each logit by the rate times its error, times the squared length of (x, 1) = (2, 1, 1).
LOGITS_AFTER_A_STEP = [2, 1, 3] - RATE * ERRORS * 6
# A path of the Landscape has arrived when its cost stays this near the lowest.
NEAR_THE_LOWEST = 0.001

WRITTEN_OUT = {
    "The gradient of one weight": [-ERRORS[2]],
    "Take the step": [RATE, -np.log(softmax([2, 1, 3])[2]), -np.log(softmax(LOGITS_AFTER_A_STEP)[2])],
    # tests/lessons/test_lecture_2.py checks that the scenes have these rates.
    "How long should a step be?": [0.2, NEAR_THE_LOWEST],
    "Standardise the features": [0.1],
    "The error flows back": [0.5, *abs(ERRORS), -ERRORS @ [0.5, 1, 2]],
}
CHECKED_ELSEWHERE = {"The gradient of one weight", "Every weight at once"}
