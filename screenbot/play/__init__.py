"""The loop: look, decide, click, confirm, start the next game."""
