"""A position in, a move and its reason out."""
