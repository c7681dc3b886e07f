"""Learn the wording of the moves from what the text repeats."""
