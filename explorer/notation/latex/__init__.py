"""Reading LaTeX. Every token either becomes part of the formula or is refused with its cause."""
