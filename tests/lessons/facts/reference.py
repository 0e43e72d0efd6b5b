"""Facts of the lab, the practice questions and the glossary."""

import math

WRITTEN_OUT = {"Exponential": [math.e]}
