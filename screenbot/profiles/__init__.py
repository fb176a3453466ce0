"""What is known about one app, and its files."""
