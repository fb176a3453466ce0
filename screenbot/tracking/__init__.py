"""Readings in; moves, turns and results out. No pixels."""
