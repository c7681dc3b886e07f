"""Get the text out of a file, however it was saved."""
