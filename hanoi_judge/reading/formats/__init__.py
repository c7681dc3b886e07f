"""Layouts that need a reader of their own, and the choice among all readers."""
