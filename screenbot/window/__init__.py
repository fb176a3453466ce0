"""The game's own windows and the pointer: what may be seen and clicked."""
