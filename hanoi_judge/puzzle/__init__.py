"""Pegs, positions, the rules, distances and the reference solvers. No input or output."""
