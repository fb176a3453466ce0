"""Positions, legal moves and outcomes. No pixels."""
