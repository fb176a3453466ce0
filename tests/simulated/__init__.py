"""A game with no pixels, whose habits and faults are drawn at random, to drive `step` directly."""
