"""Keep the board in view, and say what each cell shows."""
