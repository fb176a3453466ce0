"""Ways to make a profile."""
