"""Assignments, course downloads, gradebooks and checker protocols."""
