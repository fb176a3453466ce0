"""Record a run, replay it with no screen, and write its report."""
