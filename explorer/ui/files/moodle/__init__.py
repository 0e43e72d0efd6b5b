"""Exercises as a Moodle XML file, so that a class can answer them in Moodle, which does the grading."""
