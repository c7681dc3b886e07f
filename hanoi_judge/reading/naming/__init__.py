"""From a trace's own names to the puzzle's pegs and disks."""
