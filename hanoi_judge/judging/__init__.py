"""Replay, verdict, score and diagnosis."""
