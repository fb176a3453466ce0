"""A game whose look, ending and habits follow from a seed, and which logs its own truth."""
