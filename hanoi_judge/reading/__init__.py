"""Files to text, and text to moves that remember their lines. `reader.read` is the way in."""
