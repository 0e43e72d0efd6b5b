"""The Folds view: each hidden unit is a ramp, and the ramps add up to the boundary."""
