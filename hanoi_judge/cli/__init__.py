"""Options in, one call, a report out. A module for each command, loaded when it runs."""
