"""Trials on other people's games, which are kept outside the project. `docs/public-trials.md` has the format."""
